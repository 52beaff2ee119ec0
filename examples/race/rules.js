// The rules of the race, for the server and the browser alike.
export const FINISH = 30;

export const pipsOf = (rolls, seat) =>
  rolls.filter((roll) => roll.seat === seat).reduce((sum, { dice }) => sum + dice[0] + dice[1], 0);

// Whose roll is next. It is nobody's in the opening, where the dice decide, and so after a tie.
export const turnOf = (rolls) => (rolls.at(-1)?.seat ? 3 - rolls.at(-1).seat : undefined);

export const winnerOf = (rolls) => [1, 2].find((seat) => pipsOf(rolls, seat) >= FINISH);
