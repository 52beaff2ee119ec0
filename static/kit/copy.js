// What a device noted in dice-chain, as an own copy: for the verifier, and for a link.

const seenDice = (n, [first, second]) => `${n}-dice-${first}-${second}`;

// No seed, no roll. Otherwise a record that calls this seat a bot's would agree with the copy.
const voidsOf = ({ voids, seedless, shown }) => [...new Set([...voids, ...seedless.filter((n) => !shown[n])])];

// A link has room for one roll. Until the record has been read, that is the first that was wrong.
export function linkFields(state) {
  const { noted, wrong } = state;
  const chains = noted.map(({ seat, from, to, commitment, own }) => `${seat}.${from}.${to}.${commitment}${own ? ".own" : ""}`);
  const [first] = Object.entries(wrong);
  return { chains: chains.join("_") || null, voids: voidsOf(state).join("_") || null, seenRoll: first && seenDice(...first) };
}

export function ownCopy(state, record) {
  const seen = [...Object.entries(state.wrong), ...Object.entries(state.shown)];
  return { chains: state.noted, voids: voidsOf(state), seenRoll: firstDifference(seen, record) };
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
