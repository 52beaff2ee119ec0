// What was checked and what was not: the list of `Report.checks` in fairpage/report.py, as [code, outcome] pairs.
import { playerSeeds, rollKinds } from "../../core/record.js";

// `own` is the copy that the result was compared with, if any.
export function checksOf({ record, findings }, own) {
  const has = (code) => findings.some((found) => found.code === code);
  const check = (code, failure, hindrance) => [code, has(failure) ? "no" : hindrance || "yes"];
  const kinds = rollKinds(record);
  const all = [check("commitment", "commitment-mismatch", !record.commitment && "absent")];
  if (has("client-seed-unknown")) {
    all.push(["client-seed", "unknown"]);
  } else {
    all.push(check("client-seed", "client-seed-mismatch", seedsUnchecked(record)));
    if (!record.rolls) all.push(check("mines", "mines-mismatch", !record.minePositions && "absent"));
    else if (!record.rolls.length) all.push(["rolls", "absent"]);
    else all.push(check("rolls", "roll-mismatch"), check("numbers", "roll-sequence", has("games-missing") && "no-games"));
    if (record.rolls?.length && record.scheme === "dice-bytes") {
      all.push(check("openings", "opening-rule", openingsUnchecked(record, kinds, findings)));
    }
  }
  // Without the seed a check can fail, but none can pass.
  const seedless = [["seed", record.status === "playing" ? "secret" : "withheld"], ...all.filter(([, outcome]) => outcome === "no")];
  const seatless = record.rolls?.length && !record.rolls.some((roll, index) => roll.seat && kinds[index] === "turn");
  return [
    ...(record.serverSeed ? all : seedless),
    ...(seatless ? [["seats", "absent"]] : []),
    ...(own?.receipt ? [check("receipt", "receipt-contradicted")] : []),
    check("commitment-first", "own-commitment", !own?.commitment && "absent"),
  ];
}

function seedsUnchecked(record) {
  const seeds = playerSeeds(record);
  return seeds.length ? record.clientSeed !== seeds.join(":") && "partly" : "absent";
}

function openingsUnchecked({ rolls, gamesAssumed }, kinds, findings) {
  const wrong = new Set(findings.filter(({ code }) => code === "roll-mismatch").map(({ n }) => n));
  const openings = rolls.flatMap((roll, index) => (kinds[index] === "opening" ? [[roll, rolls[index + 1]]] : []));
  if (!openings.every(([roll, reply]) => roll.seat || (reply?.game === roll.game && reply.seat))) return "no-starter";
  if (gamesAssumed) return "no-games";
  return openings.some(([roll]) => wrong.has(roll.n)) && "wrong-dice";
}
