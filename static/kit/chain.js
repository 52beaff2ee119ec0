// The client kit's part for dice-chain, loaded only for such a match: what the device remembers, and the calls that use it.
import { linkFields, ownCopy } from "./copy.js";
import { drawChain } from "./hashchain.js";
import { rolled } from "./rolled.js";
import { share } from "./share.js";

const INITIAL_STATE = {
  drawn: [], // this device's chains, as { replaces, checkpoints }. They are its only secrets.
  given: 0, // the last number that it gave a seed for
  noted: [], // the chains that were in force when it gave seeds, as in an own copy
  voids: [],
  checked: 0, // the last roll that was ok
  foreign: null, // the last roll that was not-mine, as { n, seed } with this seat's seed
  tips: {}, // for each chain, the newest { n, seed } that checked out
  shown: {}, // by number, [die, die, seat, game] as first shown
  wrong: {}, // likewise, for rolls that were wrong
  seedless: [], // numbers that were dealt with this seat's place empty
};

// Runs `work` while no other tab does. A lock takes too long for every roll, and serves only to draw chains.
// Old browsers have no locks, and those that block storage refuse them.
async function withLock(key, work) {
  let result;
  try {
    await navigator.locks?.request(key, () => (result = work()));
  } catch {
    // If it was the work that failed, `result` says so.
  }
  return result ?? work();
}

// A stored state that is out of date could give one seed for two sets of chains, so none is better.
function discard(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is blocked, so nothing is there.
  }
}

// `latest` gives the kit's stored copy, and `keep` changes it and says whether that reached the storage.
// `afterRoll` fetches a receipt that binds the chains.
export async function joinChain({ key, matchId, seat, latest, keep, afterRoll }) {
  const { copy, late } = latest();
  const state = () => latest().chain ?? INITIAL_STATE;
  // The first chain is drawn now, so that the first roll need not wait for it.
  const spare = late || state().drawn.length ? [] : [await drawChain()];
  const device = {
    seat,
    matchId: copy.matchId ?? matchId,
    commitment: copy.commitment.toLowerCase(),
    state,
    afterRoll,
    keep: (chain) => keep({ chain }) || discard(key),
    withLock: (work) => withLock(key, work),
    draw: () => spare.pop() ?? drawChain(),
  };

  let queue = Promise.resolve();
  const queued = (call) => (message) => {
    const result = queue.then(() => call(device, message));
    queue = result.catch(() => {});
    return result;
  };

  return {
    calls: { share: queued(share), rolled: queued(rolled) },
    linkFields: () => linkFields(state()),
    ownCopy: (record) => ownCopy(state(), record),
  };
}
