// Hash chains, as a record lists them: each value is the SHA-256 of the text of the next, in hex.
import { refuse } from "../errors.js";
import { commit, utf8 } from "./sha256.js";

export const SEATS = [1, 2];
const MOST_HASHES = 60000; // a full chain for the house and for each seat
const MOST_AHEAD = 16; // how far past its stated number a person's seed is looked for. A device gives only the next.

// Works a thing out once for each object.
function memoized(work) {
  const known = new WeakMap();
  return (object) => known.get(object) ?? known.set(object, work(object)).get(object);
}

// The value's hash after `times` steps, and then each value before that, back to the value itself.
export async function hashes(value, times) {
  const values = Array(times + 1).fill(value);
  for (let at = times; at > 0; at--) values[at - 1] = await commit(utf8(values[at]));
  return values;
}

// The house's chain has neither a `from` nor a `commitment` of its own.
const lengthOf = ({ from = 1, to = from - 1 }) => to - from + 1;
export const seedCount = (chains) => chains.reduce((sum, chain) => sum + lengthOf(chain), 0);
export const numbersOf = (chain) => Array.from({ length: lengthOf(chain) }, (_, index) => (chain.from ?? 1) + index);

// The commitment that a chain's newest seed leads to, and then its seeds in the order given.
const valuesOf = memoized((chain) => hashes(chain.seed, lengthOf(chain)));
export const leadsTo = async (chain) => (await valuesOf(chain))[0];
export const seedOf = async (chain, n) => (await valuesOf(chain))[n - (chain.from ?? 1) + 1];

const NO_CHAINS = [];
export const chainsOf = (record, seat) => record.players?.[seat - 1]?.chains ?? NO_CHAINS;
export const byNumber = memoized((chains) => new Map(chains.flatMap((chain) => numbersOf(chain).map((n) => [n, chain]))));
// The seat's chain that has a seed for roll `n`.
export const chainAt = (record, seat, n) => byNumber(chainsOf(record, seat)).get(n);
export const isBot = (record, seat) => record.players?.[seat - 1]?.bot;
export const hasAllSeeds = (record, n) => n > 0 && n <= record.house?.to && SEATS.every((seat) => chainAt(record, seat, n) || isBot(record, seat));
// Whether a person's seat lists no chain at all, as after an account is deleted.
export const isErased = (record, seat) => !isBot(record, seat) && !chainsOf(record, seat).length;

// The house's chain, and the chains of each seat.
function listedChains({ get }, { commitment, fieldsOf, listing, MAX_ROLLS, whole }) {
  const readNewest = (given, from) => {
    const [to, seed] = [given.get("to", whole(from)), given.get("seed", commitment)];
    if (!to !== !seed) refuse("missing", to ? "seed" : "to");
    return to && { to, seed };
  };
  const readChain = (value) => {
    const given = fieldsOf(value);
    const from = given.need("from", whole(1));
    return { from, commitment: given.need("commitment", commitment), ...readNewest(given, from) };
  };
  const readSeat = (player) => fieldsOf(player ?? {}).get("chains", listing(MAX_ROLLS, readChain)) ?? [];
  return [get("house", (value) => ({ ...readNewest(fieldsOf(value), 1) })) ?? {}, get("players", listing(2, readSeat)) ?? []];
}

// The record's `house` and `players`. The chains of a live record end at its last roll.
export async function readChains(record, given, rules) {
  const [house, seats] = listedChains(given, rules);
  if (seedCount([house, ...seats.flat()]) > MOST_HASHES) refuse("too-much-hashing", null, { limit: MOST_HASHES });
  const live = record.status === "playing";
  if (live && (await mayBeComing(record, house, seats))) refuse("coming-seed");
  const shown = (chain) => (live ? cutBack(chain, record.rolls[record.rolls.length - 1]?.n ?? 0) : chain);
  const player = async ({ name, bot }, index) =>
    rules.compact({ name, bot, chains: seats[index].length ? await Promise.all(seats[index].map(shown)) : null });
  const newest = await shown(house);
  return { house: newest.seed && newest, players: record.players && (await Promise.all(record.players.map(player))) };
}

// Whether a seed may be that of a later roll than it says.
async function mayBeComing({ commitment }, house, seats) {
  const runsAhead = async (chains) => {
    const newest = chains.filter(({ seed }) => seed).pop();
    return newest && (await hashes(await leadsTo(newest), MOST_AHEAD)).slice(0, -1).includes(newest.commitment);
  };
  return (await Promise.all([house.seed && leadsTo(house).then((hash) => hash !== commitment), ...seats.map(runsAhead)])).some(Boolean);
}

// The chain without the seeds of any roll after `last`.
async function cutBack(chain, last) {
  const { to, seed, ...unused } = chain;
  if (!seed || to <= last) return chain;
  return last < (chain.from ?? 1) ? unused : { ...chain, to: last, seed: await seedOf(chain, last) };
}
