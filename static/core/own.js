// Compares a record with the player's own copy. Either could be wrong, so no finding here blames anyone.
import { differs, incomplete } from "./findings.js";
import { nextNumber, playerSeeds, samePair, TERMS } from "./record.js";

export function compareOwn(record, own) {
  const ended = record.status !== "playing";
  return [compareCommitment, compareTerms, compareSeed, compareRolls].flatMap((part) => part(record, own, ended) || []);
}

function compareCommitment({ commitment: recorded = null }, { commitment: kept }) {
  return kept && kept !== recorded && differs("own-commitment", { ...(!recorded && { reason: "none" }), kept, recorded });
}

function compareTerms(record, own, ended) {
  const stated = record.scheme === "dice-uint32" ? { ...record, firstRoll: 1 } : record;
  const terms = TERMS.filter((term) => own[term] != null && own[term] !== stated[term] && (ended || term in stated));
  const [kept, recorded] = [own, stated].map((side) => terms.map((term) => side[term] ?? null));
  return terms.length && differs("own-terms", { terms, kept, recorded });
}

function compareSeed(record, { clientSeed: kept }, ended) {
  if (!ended || !kept) return null;
  const seeds = playerSeeds(record);
  if (!seeds.length) return !record.clientSeed?.includes(kept) && incomplete("own-seed-unseen");
  return ![...seeds, seeds.join(":")].includes(kept) && differs("own-seed", { kept, recorded: seeds });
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
    const reason = samePair(roll.dice, kept.dice) ? ["game", "seat"].find(other) : "dice";
    if (reason) return differs("own-rolls", { reason, n: roll.n, kept: kept[reason], recorded: roll[reason] });
  }
  return null;
}
