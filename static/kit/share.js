// Answers the house's request for a seed. This is the only place where a seed leaves the device.
import { lengthOf, seedAt } from "./hashchain.js";
import { readRequest, refuse } from "./messages.js";

const same = (one, other) => one.seat === other.seat && one.from === other.from && one.commitment === other.commitment;

export async function share(device, request) {
  const asked = readRequest(request);
  const { n, last } = asked;
  const inSeat = asked.chains.find(({ seat }) => seat === device.seat);
  const { drawn, foreign } = device.state();
  const ownChain = drawn.find(({ checkpoints }) => checkpoints[0] === inSeat?.commitment)?.checkpoints;
  const seedFor = (number) => {
    const depth = number - inSeat.from + 1;
    return depth >= 1 && depth <= lengthOf(ownChain) ? seedAt(ownChain, depth) : null;
  };
  // A browser that crashes may lose its latest writes. A chain that has served a roll unknown to this device is given up.
  const forgotten = ownChain && foreign?.n === last && foreign.seed === (await seedFor(last));
  const seed = ownChain && !forgotten && (await seedFor(n));

  // Nothing is awaited between judging the request and noting it, so no other call can come between.
  const state = device.state();
  if (isRepeat(state, asked)) return { n, seed };
  checkOrder(state, asked, ownChain && !forgotten && inSeat.from <= last);
  const voids = [...new Set([...state.voids, ...asked.voids])];
  if (!seed) {
    if (asked.voids.length) device.keep({ ...state, voids });
    return device.withLock(() => offer(device, inSeat?.commitment ?? ""));
  }
  // While a person has no chain, nothing is asked of the others.
  if (!asked.complete) return { commitment: inSeat.commitment };
  if (state.given === last && state.checked < last) refuseUnchecked(last);
  device.keep({ ...state, voids, given: n, noted: withNoted(state, asked, device.seat) });
  return { n, seed };
}

const refuseUnchecked = (n) => refuse("unchecked", `roll ${n} has not checked out. Give it to rolled(), then ask again`);

// Whether this device has answered this very request with a seed.
function isRepeat({ given, noted }, { n, chains, complete }) {
  if (n > given) return false;
  if (n < given || !complete) refuse("stale", `the request for roll ${n} is out of date`);
  const before = noted.filter(({ to }) => to === n);
  if (before.length === chains.length && chains.every((chain) => before.some((one) => same(one, chain)))) return true;
  return refuse("refused", `the chains differ from those that the seed for roll ${n} was given for`);
}

function checkOrder({ checked, voids }, { n, last }, servedLast) {
  if (last < checked) refuse("refused", `the request for roll ${n} takes back roll ${checked}`);
  if (voids.includes(last)) refuse("refused", `roll ${last} was void`);
  if (servedLast && checked !== last) refuseUnchecked(last);
}

// The noted chains once the seed for `n` has left. A chain either stays in force, or is new and begins after the last seed.
function withNoted({ noted, given }, { n, chains }, ownSeat) {
  const stays = (one) => one.to === given && chains.some((chain) => same(one, chain));
  const added = chains.filter((chain) => !noted.some((one) => stays(one) && same(one, chain)));
  for (const { seat, from, commitment } of added) {
    if (from <= given || noted.some((one) => one.commitment === commitment)) {
      refuse("refused", `the chain in seat ${seat} has been used before, or reaches back to a roll that is past`);
    }
  }
  return [
    ...noted.map((one) => (stays(one) ? { ...one, to: n } : one)),
    ...added.map((chain) => ({ ...chain, to: n, own: chain.seat === ownSeat })),
  ];
}

// One chain is drawn for each that it is to replace. The house ignores a commitment that it has had before.
async function offer(device, replaces) {
  const drawn = () => device.state().drawn.find((one) => one.replaces === replaces);
  if (!drawn()) {
    const checkpoints = await device.draw();
    const state = device.state();
    device.keep({ ...state, drawn: [...state.drawn, { replaces, checkpoints }] });
  }
  return { commitment: drawn().checkpoints[0] };
}
