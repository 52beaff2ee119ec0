// Compares a record with the player's own copy. Either could be wrong, so no message blames anyone.
import { nextNumber, playerSeeds, samePair } from "./record.js";

export const TERMS = ["matchId", "scheme", "firstRoll", "nonce", "mineCount", "tiles"];

export function compareOwn(record, own) {
  const findings = [];
  const differs = (code, message, n) =>
    findings.push({ code, level: "differs", ...(n !== undefined && { n }), message });
  const ended = record.status !== "playing";

  if (own.commitment && own.commitment !== record.commitment) {
    const theirs = record.commitment ? "another one" : "none";
    differs("own-commitment", `Your copy has a commitment, but the record has ${theirs}.`);
  }

  const recorded = record.scheme === "dice-uint32" ? { ...record, firstRoll: 1 } : record;
  const terms = TERMS.filter(
    (term) => own[term] != null && own[term] !== recorded[term] && (ended || recorded[term] != null),
  );
  if (terms.length) differs("own-terms", `Your copy and the record differ in ${terms.join(", ")}.`);

  if (ended && own.clientSeed) {
    const seeds = playerSeeds(record);
    if (seeds.length && ![...seeds, seeds.join(":")].includes(own.clientSeed)) {
      differs("own-seed", "The seed in your copy is not one of the players' seeds in the record.");
    } else if (!seeds.length && !record.clientSeed?.includes(own.clientSeed)) {
      const message = "Your seed cannot be seen in the record. The site may have combined the seeds by another method.";
      findings.push({ code: "own-seed-unseen", level: "incomplete", message });
    }
  }

  // Only the first difference counts: after a missing roll, all the rest would differ too.
  for (const [index, kept] of (own.rolls ?? []).entries()) {
    const roll = record.rolls?.[index];
    if (!roll) {
      if (ended) differs("own-rolls", "Your copy has more rolls than the record.", nextNumber(record));
      break;
    }
    const difference = rollDifference(roll, kept);
    if (difference) {
      differs("own-rolls", `Roll ${roll.n} has ${difference} in your copy.`, roll.n);
      break;
    }
  }
  return findings;
}

function rollDifference(roll, kept) {
  if (!samePair(roll.dice, kept.dice)) {
    return `${roll.dice.join("-")} in the record, but ${kept.dice.join("-")}`;
  }
  const key = ["game", "seat"].find((name) => roll[name] != null && (kept[name] ?? roll[name]) !== roll[name]);
  return key && `${key} ${roll[key]} in the record, but ${key} ${kept[key]}`;
}
