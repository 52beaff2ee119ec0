// Lines up the remembered rolls with the record's. A backend may list ties, or games, at one time and not at another.
import { isDouble, rollKinds, samePair } from "./record.js";
import { schemeOf } from "./schemes/index.js";

// The copy's rolls and the record's, both without ties.
export function playedRolls(kept, record) {
  const { scheme } = record;
  const rolls = kept.rolls.map(([game, seat, ...dice]) => ({ game: kept.gamesAssumed ? null : game, seat: seat || null, dice }));
  const sides = [{ scheme, rolls, gamesAssumed: kept.gamesAssumed }, record].map(described);
  for (let at = 0; sides.some((side) => side[at]); ) {
    const tied = sides.filter((side, index) => side[at] && isTie(side[at], sides[1 - index][at]));
    for (const side of tied) side.splice(at, 1);
    if (!tied.length) at += 1;
  }
  return sides.map((side) => side.map(({ roll }) => roll));
}

function described(side) {
  const unsure = side.gamesAssumed && schemeOf(side).hasOpenings;
  return rollKinds(side).map((kind, index) => ({ roll: side.rolls[index], kind, unsure }));
}

// Without games, a later game's tie reads as a turn. Then the roll that faces it on the other side tells.
function isTie({ roll, kind, unsure }, facing) {
  if (kind === "tie") return true;
  if (!unsure || !facing || !isDouble(roll.dice)) return false;
  if (roll.seat) return facing.kind === "tie" && samePair(roll.dice, facing.roll.dice);
  return facing.kind !== "turn" || (facing.unsure && facing.roll.seat && !isDouble(facing.roll.dice));
}
