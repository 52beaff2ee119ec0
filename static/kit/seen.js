// Places the rolls that a game client saw in the record. A client may join late, miss rolls, or show one twice.
import { isDouble, rollKinds, samePair } from "../core/record.js";

const fits = ([first, second, seat], roll) => samePair([first, second], roll.dice) && (!seat || !roll.seat || seat === roll.seat);

// A record need not list ties. A double may be one if it has no seat, or leads up to an opening.
function withoutTies(run, openings) {
  return run.filter((seen, index) => {
    if (!isDouble(seen)) return true;
    const next = run.slice(index).find((later) => !isDouble(later));
    return seen[2] && next && !openings.some((roll) => fits(next, roll));
  });
}

function occursIn(rolls, run) {
  let at = 0;
  return run.every((seen) => {
    while (at < rolls.length && !fits(seen, rolls[at])) at += 1;
    return at < rolls.length;
  });
}

// The roll and what was seen in its place, with the run laid where it agrees best.
function firstDifference(rolls, run) {
  let best = { agreeing: -1 };
  for (const start of rolls.keys()) {
    let [at, agreeing] = [start, 0];
    for (; agreeing < run.length; agreeing += 1) {
      if (rolls[at] && fits(run[agreeing], rolls[at])) at += 1;
      else if (at === start || !fits(run[agreeing], rolls[at - 1])) break;
    }
    // What fits after the difference tells a wrong roll near the start from a chance likeness elsewhere.
    const after = run.slice(agreeing, agreeing + 20).filter((seen, index) => rolls[at + index] && fits(seen, rolls[at + index]));
    if (agreeing + after.length > best.agreeing) best = { agreeing: agreeing + after.length, roll: rolls[at], seen: run[agreeing] };
  }
  return best;
}

// The `rolls` of an own copy: none if every run occurs in the record, else the record's up to the first that differs.
// `runs` holds a list of [die, die, seat or 0] for each time that the client joined.
export function rollsToCompare(record, runs) {
  const kinds = rollKinds(record);
  const played = (record.rolls ?? []).filter((_, index) => kinds[index] !== "tie");
  const openings = (record.rolls ?? []).filter((_, index) => kinds[index] === "opening");
  const stray = runs.find((run) => !occursIn(played, withoutTies(run, openings)));
  if (!stray || !played.length || record.status === "playing") return [];
  const seated = stray.some((seen) => seen[2]);
  const comparable = seated ? played : played.filter(({ dice }) => !isDouble(dice));
  const { roll, seen = stray[0] } = firstDifference(comparable, stray.filter((one) => one[2] || !isDouble(one)));
  const before = record.rolls.slice(0, roll && record.rolls.indexOf(roll));
  return [...before, { dice: seen.slice(0, 2), seat: seen[2] || null }];
}
