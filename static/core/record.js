// What follows from a record in canonical form.

export const TERMS = ["matchId", "scheme", "firstRoll", "nonce", "mineCount", "tiles"];

// In dice-bytes a game opens with any number of ties and then the deciding roll.
export function rollKinds({ scheme, rolls = [] }) {
  let opening;
  return rolls.map(({ game, dice }, index) => {
    if (!index || game !== rolls[index - 1].game) opening = scheme === "dice-bytes";
    if (!opening) return "turn";
    opening = dice[0] === dice[1];
    return opening ? "tie" : "opening";
  });
}

export const last = (items = []) => items[items.length - 1];
export const firstNumber = (record) => record.firstRoll ?? 1;
export const nextNumber = (record) => (last(record.rolls)?.n ?? firstNumber(record) - 1) + 1;
export const playerSeeds = ({ players = [] }) => players.flatMap((player) => player.clientSeed ?? []);
export const samePair = ([a, b], [c, d]) => (a === c && b === d) || (a === d && b === c);
