// Reads what the house sends in dice-chain. Its limits keep the house from setting the device to hash for ever.

const LAST_ROLL = 20000; // as in a record
const MOST_VOIDS = 100; // in a row

const within = (value, low, high) => Number.isInteger(value) && value >= low && value <= high;
const isSeat = (value) => within(value, 1, 2);

export const isSeed = (value) => /^[0-9a-f]{64}$/.test(value);

// Rejects a call. client.d.ts says what each code means.
export function refuse(code, reason) {
  throw Object.assign(new Error(`fairpage: ${reason}`), { code });
}

// Gives `n`, `last`, the `voids` between them, the `chains` in seat order, and whether every person has one.
export function readRequest(request) {
  const { n, last, chains, waiting = [] } = request ?? {};
  const isChain = (chain) => isSeat(chain?.seat) && within(chain.from, 1, n) && /^[0-9a-f]{64}$/i.test(chain.commitment);
  const readable =
    within(n, 1, LAST_ROLL) &&
    within(last, 0, n - 1) &&
    Array.isArray(waiting) &&
    Array.isArray(chains) &&
    chains.every(isChain) &&
    new Set(chains.map(({ seat }) => seat)).size === chains.length;
  if (!readable) refuse("unreadable", "share() takes a request as the dealer gives it");
  const count = n - last - 1;
  if (count > MOST_VOIDS || (count && !chains.some(({ from }) => from === n))) {
    refuse("refused", `the request for roll ${n} passes over numbers that are not void`);
  }
  return {
    n,
    last,
    voids: Array.from({ length: count }, (_, index) => last + 1 + index),
    chains: chains
      .map(({ seat, from, commitment }) => ({ seat, from, commitment: String(commitment).toLowerCase() }))
      .sort((one, other) => one.seat - other.seat),
    complete: waiting.every((seat) => chains.some((chain) => chain.seat === seat)),
  };
}

export function readRoll(roll) {
  const { n, game, seat, dice, seeds } = roll ?? {};
  const readable =
    within(n, 1, LAST_ROLL) &&
    (seat == null || isSeat(seat)) &&
    Array.isArray(dice) &&
    dice.length === 2 &&
    dice.every((die) => within(die, 1, 6)) &&
    Array.isArray(seeds) &&
    seeds.length === 3 &&
    seeds.every((seed) => typeof seed === "string");
  if (!readable) refuse("unreadable", "rolled() takes a roll as the dealer gives it, with its seeds");
  return { n, game: within(game, 0, LAST_ROLL) ? game : null, seat: seat ?? null, dice: [...dice], seeds: [...seeds] };
}
