// Compares a record with the player's own copy. Either could be wrong, so no finding here blames anyone.
import { differs, incomplete, note } from "./findings.js";
import { nextNumber, playerSeeds, samePair, seedlessSeat, TERMS, withTerms } from "./record.js";
import { schemeOf } from "./schemes/index.js";
import { seedsBySeat } from "./seeds.js";

// `judged` are the findings about the record itself, where there are any yet.
export function compareOwn(record, own, judged = []) {
  const ended = record.status !== "playing";
  const seedErased = judged.some(({ code }) => code === "client-seed-unknown");
  const replaced = compareListedSeeds(record, own, ended);
  const seeds = [own, { clientSeed: own.seed1 }, { clientSeed: own.seed2 }].filter(({ clientSeed }) => clientSeed);
  return [
    compareCommitment(record, own),
    compareTerms(record, own, ended),
    replaced,
    ...(ended && !replaced ? seeds.map((one) => compareSeed(record, one, seedErased)) : []),
    own.seedUsed === 0 && note("own-seed-unused"),
    own.seenRoll && compareSeenRoll(record, own.seenRoll, ended),
    compareRolls(record, own, ended),
    ...(schemeOf(record).compareChains?.(record, own, schemeOf(record).voidsOf(record)) ?? []),
  ].filter(Boolean);
}

function compareCommitment({ commitment: recorded = null }, { commitment: kept }) {
  return kept && kept !== recorded && differs("own-commitment", { ...(!recorded && { reason: "none" }), kept, recorded });
}

function compareTerms(record, own, ended) {
  const stated = withTerms(record);
  const terms = TERMS.filter((term) => own[term] != null && own[term] !== stated[term] && (ended || term in stated));
  const [kept, recorded] = [own, stated].map((side) => terms.map((term) => side[term] ?? null));
  return terms.length && differs("own-terms", { terms, kept, recorded });
}

// The seeds as the site listed them earlier. One that is no longer listed may have been erased with its account.
function compareListedSeeds(record, { seed1, seed2, dealtSeed }, ended) {
  for (const [index, kept] of [seed1, seed2].entries()) {
    const recorded = record.players?.[index]?.clientSeed;
    if (kept && recorded && kept !== recorded) return differs("own-seed", { reason: "seat", seat: index + 1, kept, recorded: [recorded] });
  }
  // Before the first roll the client seed may still grow, and such a record may be older than the copy.
  const used = (ended || record.rolls?.length) && !record.clientSeedAssumed ? record.clientSeed : null;
  return dealtSeed && used != null && used !== dealtSeed && differs("own-seed", { reason: "dealt", kept: dealtSeed, recorded: [used] });
}

function compareSeed(record, { clientSeed: kept, seat }, seedErased) {
  if (!playerSeeds(record).length) {
    const used = record.clientSeed ?? "";
    const parts = used.split(":");
    if (!used.includes(kept)) return incomplete("own-seed-unseen");
    return kept !== used && !(parts.length === 2 && parts.includes(kept)) && note("own-seed-mixed");
  }
  const seeds = seedsBySeat(record).filter((seed, index) => seed && (!seat || seat === index + 1));
  if (seeds.includes(kept) || kept === seeds.join(":")) return null;
  if (seedErased && (!seat || seat === seedlessSeat(record))) return incomplete("own-seed-unseen");
  return differs("own-seed", { ...(seat && { reason: "seat", seat }), kept, recorded: seeds });
}

// Only the first difference counts: after a missing roll, all the rest would differ too.
function compareRolls(record, { rolls: keptRolls = [] }, ended) {
  const { rolls = [] } = record;
  for (const [index, kept] of keptRolls.entries()) {
    const roll = rolls[index];
    if (!roll) {
      const counts = { kept: keptRolls.length, recorded: rolls.length };
      return ended && differs("own-rolls", { reason: "more", n: nextNumber(record), ...counts });
    }
    const difference = compareRoll(record, roll, kept);
    if (difference) return difference;
  }
  return null;
}

function compareRoll(record, roll, kept) {
  const other = (name) => roll[name] != null && (kept[name] ?? roll[name]) !== roll[name];
  const reason = samePair(roll.dice, kept.dice) ? [!record.gamesAssumed && "game", "seat"].find(other) : "dice";
  return reason && differs("own-rolls", { reason, n: roll.n, kept: kept[reason], recorded: roll[reason] });
}

// One thing that was seen of one roll, which is all that a link has room for: "21-dice-2-1", "21-seat-2", "21-game-3"
// or, where the record stops short of it, "21-played".
function compareSeenRoll(record, seenRoll, ended) {
  const [number, aspect, ...values] = seenRoll.split("-");
  const [n, [first, second]] = [Number(number), values.map(Number)];
  const roll = record.rolls?.find((one) => one.n === n);
  if (!roll) return ended && differs("own-rolls", { reason: "absent", n });
  return compareRoll(record, roll, { dice: roll.dice, [aspect]: second ? [first, second] : first });
}

// The `seenRoll` that shows the difference in rolls among `findings`, if there is one, by its `side`: "kept" or "recorded".
export function seenRollOf(findings, record, side = "kept") {
  const { params } = findings.find(({ code }) => code === "own-rolls") ?? {};
  return params && (params.reason === "more" ? `${nextNumber(record)}-played` : [params.n, params.reason, params[side]].flat().join("-"));
}
