// dice-chain: the formula of dice-bytes, with each roll's seeds taken from the house's and the players' hash chains.
import { fail, incomplete, note } from "../findings.js";
import { byNumber, chainAt, chainsOf, hasAllSeeds, isBot, isErased, leadsTo, numbersOf, readChains, SEATS, seedCount, seedOf } from "./chains.js";
import { diceFrom } from "./dice-bytes.js";
import { keyedDigest, utf8 } from "./sha256.js";

export const readSeeds = readChains;
export const hasSeeds = (record) => Boolean(record.house);
export const computedCommitment = ({ house }) => house && leadsTo(house);

// The dice of roll `n` from its three seeds: the house's, seat 1's and seat 2's. A bot's is empty.
export async function diceOf(matchId, n, [house, first, second], keyBytes = utf8(house)) {
  return diceFrom(await keyedDigest(keyBytes), `${matchId}:${first}:${second}:${n}`);
}

// `formula` stands in for `diceOf`, to try a slip.
export const roller = (record, _key, formula = diceOf) => async (n) => {
  if (!hasAllSeeds(record, n)) return null;
  const chains = [record.house, ...SEATS.map((seat) => chainAt(record, seat, n))];
  return formula(record.matchId, n, await Promise.all(chains.map((chain) => (chain ? seedOf(chain, n) : ""))));
};

export async function checkSeeds(record) {
  const missing = record.rolls.find(({ n }) => !hasAllSeeds(record, n));
  const voided = voidsOf(record).map((params) => note("roll-voided", params));
  return [...(await checkChains(record)), missing && incomplete("chain-missing", { n: missing.n }), ...voided];
}

async function checkChains(record) {
  const given = SEATS.map((seat) => chainsOf(record, seat).filter(({ seed }) => seed));
  const computed = await Promise.all(given.map((chains) => Promise.all(chains.map(leadsTo))));
  const used = new Set([record.commitment]);
  return given.map((chains, index) => {
    const [seat, before] = [index + 1, used.size];
    for (const { commitment } of chains) used.add(commitment);
    if (chains.some(({ commitment }, at) => commitment !== computed[index][at])) return fail("chain-mismatch", { seat });
    if (seedCount(chains) > byNumber(chainsOf(record, seat)).size) return fail("chain-mismatch", { reason: "overlap", seat });
    return used.size - before < chains.length && fail("chain-mismatch", { reason: "reused", seat });
  });
}

// Each void number with the seat whose device changed, as { n, seat }.
export function voidsOf(record) {
  const listed = new Set(record.rolls.map(({ n }) => n));
  const voids = SEATS.flatMap((seat) => {
    // A bot has no device. Once it has the seat, a new chain there would let the house throw away any roll.
    const botFrom = isBot(record, seat) ? Math.min(...[...listed].filter((n) => !chainAt(record, seat, n))) : Infinity;
    const claimed = [...new Set(chainsOf(record, seat).map(({ from }) => from - 1))];
    return claimed.filter((n) => n && n < botFrom && !listed.has(n) && !chainAt(record, seat, n)).map((n) => ({ n, seat }));
  });
  return voids.sort((a, b) => a.n - b.n || a.seat - b.seat);
}

// The numbers that the record may leave out. An erased account took along the chains that would explain a gap.
export function voidNumbers(record) {
  const numbers = new Set(SEATS.some((seat) => isErased(record, seat)) ? numbersOf(record.house ?? {}) : []);
  for (const { n } of record.rolls) numbers.delete(n);
  for (const { n } of voidsOf(record)) numbers.add(n);
  return numbers;
}
