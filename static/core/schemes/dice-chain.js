// dice-chain: dice-bytes with fresh seeds for every roll, from hash chains that the house and each person commit to.
import { refuse } from "../errors.js";
import { differs, fail, incomplete, note } from "../findings.js";
import { diceFrom } from "./dice-bytes.js";
import { commit, keyedDigest, utf8 } from "./sha256.js";

const MAX_CHAINS = 1000;
const MAX_HASHES = 60000; // three full chains
const SEATS = [1, 2];
const hashed = new WeakMap();

// The house's chain has neither a `from` nor a `commitment` of its own.
const lengthOf = ({ from = 1, to = from - 1 }) => to - from + 1;
const chainsOf = (record, seat) => record.players?.[seat - 1]?.chains ?? [];
const chainAt = (record, seat, n) => chainsOf(record, seat).find(({ from, to }) => from <= n && n <= to);
const isBot = (record, seat) => record.players?.[seat - 1]?.bot;

// What a chain's newest seed leads to: first its commitment, and then its seeds in the order of the rolls.
function valuesOf(chain) {
  const hashBack = async () => {
    const values = [chain.seed];
    for (let step = 0; step < lengthOf(chain); step++) values.push(await commit(utf8(values[step])));
    return values.reverse();
  };
  return hashed.get(chain) ?? hashed.set(chain, hashBack()).get(chain);
}

const seedOf = async (chain, n) => (await valuesOf(chain))[n - (chain.from ?? 1) + 1];

// The house's newest seed, and the chains of each seat.
function readChains({ get }, { commitment, compact, fieldsOf, listing, seed, whole }) {
  const readNewest = (given, from) => {
    const newest = { to: given.get("to", whole(from)), seed: given.get("seed", seed(1024)) };
    if (!newest.to !== !newest.seed) refuse("missing", newest.to ? "seed" : "to");
    return compact(newest);
  };
  const readChain = (value) => {
    const given = fieldsOf(value);
    const from = given.get("from", whole(1)) ?? refuse("missing", "from");
    return { from, commitment: given.get("commitment", commitment) ?? refuse("missing", "commitment"), ...readNewest(given, from) };
  };
  const readSeat = (player) => fieldsOf(player ?? {}).get("chains", listing(MAX_CHAINS, readChain)) ?? [];
  return [get("house", (value) => readNewest(fieldsOf(value), 1)) ?? {}, get("players", listing(2, readSeat)) ?? []];
}

export async function readSeeds(record, given, rules) {
  const [house, seats] = readChains(given, rules);
  if ([house, ...seats.flat()].reduce((sum, chain) => sum + lengthOf(chain), 0) > MAX_HASHES) refuse("too-much-hashing", "chains", { limit: MAX_HASHES });
  const live = record.status === "playing";
  // Such a seed may be a coming one under a wrong number.
  if (live && house.seed && (await valuesOf(house))[0] !== record.commitment) refuse("coming-seed", "house");
  const shown = (chain) => (live ? hashedBack(chain, record.rolls[record.rolls.length - 1]?.n ?? 0) : chain);
  const player = async ({ name, bot }, index) =>
    rules.compact({ name, bot, chains: seats[index].length ? await Promise.all(seats[index].map(shown)) : null });
  const newest = await shown(house);
  return { house: newest.seed && newest, players: record.players && (await Promise.all(record.players.map(player))) };
}

// The chain without its seeds for the rolls after `n`.
async function hashedBack(chain, n) {
  if (!(chain.to > n)) return chain;
  const { to: _to, seed: _seed, ...unused } = chain;
  return n < (chain.from ?? 1) ? unused : { ...chain, to: n, seed: await seedOf(chain, n) };
}

export const hasSeeds = (record) => Boolean(record.house);
export const computedCommitment = async ({ house }) => house && (await valuesOf(house))[0];

// The seat whose device changed, by each void number.
export function voidNumbers(record) {
  const listed = new Set(record.rolls.map(({ n }) => n));
  const voided = new Map();
  for (const seat of SEATS) {
    for (const { from } of chainsOf(record, seat)) {
      const n = from - 1;
      if (n && !listed.has(n) && !chainAt(record, seat, n) && !voided.has(n)) voided.set(n, seat);
    }
  }
  return voided;
}

const seatWithoutSeed = (record, n) => SEATS.find((seat) => !chainAt(record, seat, n) && !isBot(record, seat));
const hasAllSeeds = (record, n) => n > 0 && n <= record.house?.to && !seatWithoutSeed(record, n);

export async function checkSeeds(record) {
  const mismatches = await Promise.all(SEATS.map((seat) => checkSeat(record, seat)));
  const { n } = record.rolls.find((roll) => !hasAllSeeds(record, roll.n)) ?? {};
  const missing = n !== undefined && incomplete("chain-missing", { n });
  const voided = [...voidNumbers(record)].sort(([a], [b]) => a - b).map(([number, seat]) => note("roll-voided", { n: number, seat }));
  return [...mismatches, missing, ...voided].filter(Boolean);
}

async function checkSeat(record, seat) {
  const used = chainsOf(record, seat).filter((chain) => chain.seed).sort((a, b) => a.from - b.from);
  const promised = [record, ...SEATS.flatMap((one) => chainsOf(record, one))].map(({ commitment }) => commitment);
  for (const [index, chain] of used.entries()) {
    if (chain.from <= used[index - 1]?.to) return fail("chain-mismatch", { reason: "overlap", seat });
    if (promised.indexOf(chain.commitment) < promised.lastIndexOf(chain.commitment)) return fail("chain-mismatch", { reason: "reused", seat });
    if ((await valuesOf(chain))[0] !== chain.commitment) return fail("chain-mismatch", { seat });
  }
  return null;
}

// The dice of roll `n` from its `seeds`: the house's, seat 1's and seat 2's. A bot's is empty.
export async function diceOf(matchId, n, [house, first, second]) {
  return diceFrom(await keyedDigest(utf8(house)), `${matchId}:${first}:${second}:${n}`);
}

export const roller = (record) => async (n) => {
  if (!hasAllSeeds(record, n)) return null;
  const chains = [record.house, ...SEATS.map((seat) => chainAt(record, seat, n))];
  return diceOf(record.matchId, n, await Promise.all(chains.map((chain) => (chain ? seedOf(chain, n) : ""))));
};

const sameChain = (one, other) => one?.from === other?.from && one?.commitment === other?.commitment;
const notedAt = (chains, n) => chains.filter(({ from, to }) => from <= n && n <= to);

// Holds the record against the chains and the void numbers of an own copy.
export function compareChains(record, { chains = [], voids = [] }) {
  const answered = [...voidNumbers(record).keys()].filter((n) => notedAt(chains, n).some(({ own }) => own));
  return [firstDifference(record, chains, new Set(voids)), ...answered.sort((a, b) => a - b).map((n) => note("own-void", { n }))];
}

function firstDifference(record, chains, voids) {
  // A person without any chain may have had their account erased.
  const erased = (seat) => !chainsOf(record, seat).length && !isBot(record, seat);
  const lacked = chains.find((kept) => !erased(kept.seat) && !chainsOf(record, kept.seat).some((chain) => sameChain(chain, kept)));
  if (lacked && record.status !== "playing") return differs("own-chain", { reason: "absent", seat: lacked.seat });
  for (const { n } of record.rolls) {
    if (voids.has(n)) return differs("own-chain", { reason: "void", n });
    const noted = notedAt(chains, n);
    const unnoted = (seat) => chainAt(record, seat, n) && !noted.some((kept) => kept.seat === seat && sameChain(kept, chainAt(record, seat, n)));
    const seat = noted.some(({ own }) => own) && SEATS.find(unnoted);
    if (seat) return differs("own-chain", { n, seat });
  }
  return null;
}

// The runs of recorded and computed rolls in which a chain of one of the `copies` took part, each as [from, to].
export function rollsCovered({ record, computed }, copies) {
  // Otherwise the house could have picked its chain, or the match's id, with the player's seeds in hand.
  const whole = copies.filter(({ commitment, matchId }) => commitment && commitment === record.commitment && matchId === record.matchId);
  const own = whole.flatMap(({ chains = [] }) => chains.filter((chain) => chain.own));
  const runs = [];
  let run;
  for (const [index, { n }] of record.rolls.entries()) {
    const covered = computed.rolls?.[index]?.dice && notedAt(own, n).some((kept) => sameChain(kept, chainAt(record, kept.seat, n)));
    if (!covered) run = null;
    else if (run) run[1] = n;
    else runs.push((run = [n, n]));
  }
  return runs;
}
