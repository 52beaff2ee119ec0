// What a device noted in dice-chain, as an own copy: for the verifier, and for a link.

const seenDice = (n, [first, second]) => `${n}-dice-${first}-${second}`;

// A link has room for one roll. Until the record has been read, that is the first that was wrong.
export function linkFields({ noted, voids, wrong }) {
  const chains = noted.map(({ seat, from, to, commitment, own }) => `${seat}.${from}.${to}.${commitment}${own ? ".own" : ""}`);
  const [first] = Object.entries(wrong);
  return { chains: chains.join("_") || null, voids: voids.join("_") || null, seenRoll: first && seenDice(...first) };
}

export function ownCopy({ noted, voids, wrong, shown }, record) {
  return { chains: noted, voids, seenRoll: firstDifference([...Object.entries(wrong), ...Object.entries(shown)], record) };
}

// The first of the rolls `seen` that the record has otherwise, as a `seenRoll`.
function firstDifference(seen, { rolls = [], status, turnCount, gamesAssumed }) {
  const recorded = new Map(rolls.map((roll) => [String(roll.n), roll]));
  const listsAll = status !== "playing" && rolls.length && !(turnCount > rolls.length);
  const otherwise = (kept, listed) => kept != null && listed != null && kept !== listed;
  const difference = ([n, [first, second, seat, game]]) => {
    const roll = recorded.get(n);
    if (!roll) return listsAll && (seat || first !== second) && `${n}-played`; // a record need not list ties
    if ([first, second].sort().join() !== [...roll.dice].sort().join()) return seenDice(n, [first, second]);
    if (otherwise(seat, roll.seat)) return `${n}-seat-${seat}`;
    return !gamesAssumed && otherwise(game, roll.game) && `${n}-game-${game}`;
  };
  return seen.map(difference).find(Boolean);
}
