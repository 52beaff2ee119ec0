// Numbers rolls that came without numbers. People do not write down a tied opening, since nobody plays it.
import { firstNumber, isDouble, rollKinds, samePair } from "./record.js";
import { schemeOf, withFormulas } from "./schemes/index.js";

const LOOK_AHEAD = 8;

// Gives the dice for a roll number, and computes each only once.
export async function rollerFor(record, key, formula) {
  const rollAt = await (await withFormulas(schemeOf(record))).roller(record, key, formula);
  const known = new Map();
  return (n) => known.get(n) ?? known.set(n, rollAt(n)).get(n);
}

// The record with its rolls numbered afresh, as if the tied openings that it leaves out had taken their numbers.
export async function numberedPastTies(record, rollAt) {
  const kinds = rollKinds(record);
  const rolls = [];
  let n = firstNumber(record);
  for (const [index, roll] of record.rolls.entries()) {
    const mayOpen = kinds[index] !== "turn" || (record.gamesAssumed && !isDouble(roll.dice));
    if (mayOpen && schemeOf(record).hasOpenings) {
      n = await numberOf(record.rolls.slice(index, index + LOOK_AHEAD), kinds[index], n, rollAt);
    }
    rolls.push({ ...roll, n: n++ });
  }
  return { ...record, rolls };
}

// The number of the first of these rolls. Where the seeds give a tie, that was either left out or mistyped.
async function numberOf(ahead, kind, first, rollAt) {
  const [roll] = ahead;
  const ties = [];
  let past = first;
  for (; isDouble(await rollAt(past)); past++) {
    if (samePair(roll.dice, await rollAt(past))) return past;
    ties.push(past);
  }
  if (past === first || (kind === "turn" && !samePair(roll.dice, await rollAt(past)))) return first;
  const choices = { turn: [first, past], opening: [past, ...ties], tie: [...ties, past] }[kind];
  const game = ahead.filter((later) => later.game === roll.game);
  const fits = (start) => Promise.all(game.map(async ({ dice }, index) => samePair(dice, await rollAt(start + index))));
  // The rolls that follow tell which. Of choices that fit equally well, the first is the likeliest.
  const scores = (await Promise.all(choices.map(fits))).map((all) => all.filter(Boolean).length);
  return choices[scores.indexOf(Math.max(...scores))];
}
