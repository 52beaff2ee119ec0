// Places the rolls that a game client saw in the record. A client may join late, miss rolls, or show one twice.
import { rollKinds, samePair } from "../core/record.js";

const fits = ([first, second, seat], roll) => samePair([first, second], roll.dice) && (!seat || !roll.seat || seat === roll.seat);

function occursIn(rolls, run) {
  let at = 0;
  return run.every((seen) => {
    while (at < rolls.length && !fits(seen, rolls[at])) at += 1;
    return at < rolls.length;
  });
}

// Of the starts from which the run agrees longest, the first. Then how long, not counting a roll shown twice.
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
  // A record need not list ties, and a double without a seat may be one.
  const mayBeTie = ([first, second, seat]) => first === second && !seat;
  const stray = runs.find((run) => !occursIn(played, run.filter((seen) => !mayBeTie(seen))));
  if (!stray || !played.length || record.status === "playing") return [];
  const seated = stray.some((seen) => seen[2]);
  const comparable = seated ? played : played.filter(({ dice }) => dice[0] !== dice[1]);
  const { roll, seen = stray[0] } = firstDifference(comparable, stray.filter((one) => !mayBeTie(one)));
  const before = record.rolls.slice(0, roll && record.rolls.indexOf(roll));
  return [...before, { dice: seen.slice(0, 2), seat: seen[2] || null }];
}
