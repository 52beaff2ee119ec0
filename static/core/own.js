// Compares a record with the player's own copy. Either could be wrong, so no finding here blames anyone.
import { differs, incomplete, note } from "./findings.js";
import { nextNumber, playerSeeds, samePair, seedlessSeat, TERMS, withTerms } from "./record.js";
import { seedsBySeat } from "./seeds.js";

// `judged` are the findings about the record itself, where there are any yet.
export function compareOwn(record, own, judged = []) {
  const ended = record.status !== "playing";
  const seedErased = judged.some(({ code }) => code === "client-seed-unknown");
  return [
    compareCommitment(record, own),
    compareTerms(record, own, ended),
    ended && own.clientSeed && compareSeed(record, own, seedErased),
    compareRolls(record, own, ended),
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
    const other = (name) => roll[name] != null && (kept[name] ?? roll[name]) !== roll[name];
    const reason = samePair(roll.dice, kept.dice) ? [!record.gamesAssumed && "game", "seat"].find(other) : "dice";
    if (reason) return differs("own-rolls", { reason, n: roll.n, kept: kept[reason], recorded: roll[reason] });
  }
  return null;
}
