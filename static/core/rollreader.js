// Reads the rolls that a record lists.
import { refuse } from "./errors.js";
import { compact, dice, fieldsOf, listing, text, whole } from "./fields.js";
import { firstNumber, rollKinds } from "./record.js";
import { schemeOf } from "./schemes/index.js";

export const MAX_ROLLS = 20000;

export function readRolls(record, { get, isTrue }) {
  let gamesGiven;
  const rolls = get("rolls", (value, broken) => {
    const listed = listing(MAX_ROLLS, (entry) => readRoll(entry, schemeOf(record).numberAlias))(value, broken);
    gamesGiven = gamesGiven ?? listed.some((roll) => roll.game != null);
    return withDefaults(record, listed);
  }) ?? [];
  const marked = isTrue("gamesAssumed") && rolls.every((roll) => roll.game === 1);
  return { rolls, gamesAssumed: (rolls.length > 0 && (marked || !gamesGiven)) || null };
}

export function readRoll(value, alias) {
  const { get, getIfReadable, need } = fieldsOf(Array.isArray(value) ? { dice: value } : value);
  const pair = need("dice", dice);
  const numbers = { n: get("n", whole(), alias), game: get("game", whole()), seat: get("seat", whole(1, 2)) };
  return { ...numbers, dice: pair, move: getIfReadable("move", text(100)) };
}

function withDefaults(record, rolls) {
  let before = { n: firstNumber(record) - 1, game: 1 };
  for (const roll of rolls) {
    roll.n = whole()(roll.n ?? before.n + 1, (reason, params) => refuse(reason, "n", params));
    roll.game = roll.game ?? before.game;
    before = roll;
  }
  const kinds = rollKinds({ ...record, rolls });
  return rolls.map((roll, index) => compact(kinds[index] === "tie" ? { ...roll, seat: null } : roll));
}
