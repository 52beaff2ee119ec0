// Compares a record's chains with those that a device noted, or that a receipt lists.
import { differs, fail, note } from "../findings.js";
import { chainAt, chainsOf, hasAllSeeds, isBot, isErased, numbersOf, SEATS } from "./chains.js";

const nameOf = (chain) => chain && `${chain.from} ${chain.commitment}`;

// Gives the chain that was noted for a seat and a roll. The one noted first counts: a later one may claim to have begun earlier.
function notesOf(chains = []) {
  const seats = SEATS.map((seat) => chains.filter((chain) => chain.seat === seat).sort((a, b) => a.to - b.to));
  return (seat, n) => {
    const noted = seats[seat - 1];
    let [low, high] = [0, noted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (noted[middle].to < n) low = middle + 1;
      else high = middle;
    }
    return noted[low]?.from <= n ? noted[low] : undefined;
  };
}

// The seats whose place the record fills otherwise than noted. A seed that it has lost shows nothing.
const otherSeats = (record, notedAt, n) =>
  SEATS.filter((seat) => {
    const used = chainAt(record, seat, n);
    return (used || isBot(record, seat)) && nameOf(used) !== nameOf(notedAt(seat, n));
  });

const answered = (notedAt, n) => SEATS.some((seat) => notedAt(seat, n)?.own);

// The listed numbers, then those that have all their seeds and no row. They pass for ties, and a made-up chain can make any a tie.
function dealtNumbers(record, voids) {
  const listed = record.rolls.map(({ n }) => n);
  const [named, last] = [new Set([...listed, ...voids.map(({ n }) => n)]), Math.max(...listed)];
  return [...listed, ...numbersOf(record.house ?? {}).filter((n) => n < last && !named.has(n) && hasAllSeeds(record, n))];
}

// `voids` are the record's void numbers, each as { n, seat }.
export function compareChains(record, own, voids) {
  const [notedAt, seenVoid] = [notesOf(own.chains), new Set(own.voids)];
  const listed = SEATS.map((seat) => new Set(chainsOf(record, seat).map(nameOf)));
  const isAbsent = (chain) => !listed[chain.seat - 1].has(nameOf(chain)) && !isErased(record, chain.seat);
  const absent = record.status !== "playing" && own.chains?.find(isAbsent); // a live record may be older than the copy
  const numbers = dealtNumbers(record, voids);
  const other = numbers.find((n) => answered(notedAt, n) && otherSeats(record, notedAt, n).length);
  const dealt = numbers.find((n) => seenVoid.has(n));
  // A house that dislikes a roll can end the match, and say that the seed never came.
  const given = (own.chains ?? []).reduce((most, chain) => (chain.own ? Math.max(most, chain.to) : most), 0);
  const undealt = record.status !== "playing" && given > 0 && record.rolls.every(({ n }) => n < given) && !voids.some(({ n }) => n === given);
  return [
    absent && differs("own-chain", { reason: "absent", seat: absent.seat }),
    other && differs("own-chain", { n: other, seat: otherSeats(record, notedAt, other)[0] }),
    dealt && differs("own-chain", { reason: "void", n: dealt }),
    ...voids.map(({ n, seat }) => notedAt(seat, n)?.own && note("own-void", { n })),
    undealt && note("own-void", { reason: "last", n: given }),
  ];
}

// The runs of recorded and computed rolls that a chain of one of the `copies` took part in, each as [from, to].
export function rollsCovered({ record, computed, findings }, copies) {
  // The seeds are then not those that were committed to.
  if (findings.some(({ code }) => code === "commitment-mismatch" || code === "chain-mismatch")) return [];
  // Without these two, the house could have picked its chain or the match's id with the player's seeds in hand.
  const bound = copies.filter(({ commitment, matchId }) => commitment && commitment === record.commitment && matchId === record.matchId);
  const notes = bound.map(({ chains }) => notesOf(chains));
  const runs = [];
  let run;
  for (const [index, { n }] of record.rolls.entries()) {
    const tookPart = notes.some((notedAt) => answered(notedAt, n) && !otherSeats(record, notedAt, n).length);
    if (!tookPart || !computed.rolls?.[index]?.dice) run = null;
    else if (run) run[1] = n;
    else runs.push((run = [n, n]));
  }
  return runs;
}

// Fails a record that has dealt a roll from another chain than a receipt says.
export function compareSigned(record, signed) {
  const notedAt = notesOf(signed);
  for (const { n } of record.rolls) {
    const seat = otherSeats(record, notedAt, n).find((one) => notedAt(one, n));
    if (!seat) continue;
    const [kept, recorded] = [notedAt(seat, n), chainAt(record, seat, n)].map((chain) => [chain?.commitment ?? null]);
    return fail("receipt-contradicted", { reason: "seeds", kept, recorded });
  }
  return null;
}
