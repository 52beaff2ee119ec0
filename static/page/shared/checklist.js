// What was checked and what was not: the list of `Report.checks` in fairpage/report.py, as [code, outcome] pairs.
import { playerSeeds, rollKinds } from "../../core/record.js";
import { schemeOf } from "../../core/schemes/index.js";
import { element } from "./dom.js";
import { say } from "./words.js";

export const checkItem = ([code, outcome], text = say(`checks.${code}.${outcome}`)) =>
  element("li", { "data-check": ["yes", "no"].includes(outcome) ? outcome : "open" }, text);

// `own` is the copy that the result was compared with, if any.
export function checksOf({ record, findings, computed }, own) {
  const has = (code) => findings.some((found) => found.code === code);
  const check = (code, failure, hindrance) => [code, has(failure) ? "no" : hindrance || "yes"];
  const kinds = rollKinds(record);
  const { dealsMines, hasOpenings, hasSeeds, seedCheck } = schemeOf(record);
  const outcomes = seedCheck ? [check(seedCheck, `${seedCheck}-mismatch`, seedsUnchecked(record))] : [];
  if (dealsMines) {
    outcomes.push(check("mines", "mines-mismatch", !record.minePositions && "absent"));
  } else if (!record.rolls.length) {
    outcomes.push(["rolls", "absent"]);
  } else {
    const numbers = check("numbers", "roll-sequence", has("games-missing") && "no-games");
    outcomes.push(check("rolls", "roll-mismatch"), numbers[1] === "yes" && has("roll-voided") ? ["void-numbers", "yes"] : numbers);
    if (hasOpenings) outcomes.push(check("openings", "opening-rule", openingsUnchecked(record, kinds, findings)));
  }
  const failed = (checks) => checks.filter(([, outcome]) => outcome === "no");
  const unknown = has("client-seed-unknown") || computed?.rolls?.some(({ dice }) => !dice);
  const all = [
    check("commitment", "commitment-mismatch", !record.commitment && "absent"),
    ...(unknown ? [[seedCheck ?? "client-seed", "unknown"], ...failed(outcomes)] : outcomes),
  ];
  // Without the seed a check can fail, but none can pass.
  const seedless = [["seed", whyNoSeed(record)], ...failed(all)];
  const seatless =
    record.rolls?.some((roll, index) => !roll.seat && kinds[index] !== "tie") &&
    !record.rolls.some((roll, index) => roll.seat && kinds[index] === "turn");
  return [
    ...(has("receipt-contradicted") ? [["receipt", "no"]] : []),
    ...(hasSeeds(record) ? all : seedless),
    ...(seatless ? [["seats", "absent"]] : []),
    ...(own?.receipt && !has("receipt-contradicted") ? [["receipt", "yes"]] : []),
    check("commitment-first", "own-commitment", !own?.commitment && "absent"),
  ];
}

function whyNoSeed(record) {
  if (schemeOf(record).hasChains) return record.rolls.length ? "missing" : "no-rolls";
  return record.seedInUse ? "in-use" : record.status === "playing" ? "secret" : "withheld";
}

function seedsUnchecked(record) {
  if (!schemeOf(record).reveals) return !record.players?.some(({ chains }) => chains?.some(({ seed }) => seed)) && "absent";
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
