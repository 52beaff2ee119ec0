// Checks a roll as it falls: each seed against the chain that was noted before this device's seed left, then the dice.
import { diceFrom } from "../core/schemes/dice-bytes.js";
import { keyedDigest, utf8 } from "../core/schemes/sha256.js";
import { inOneChain } from "./hashchain.js";
import { isSeed, readRoll } from "./messages.js";

const sorted = (dice) => [...dice].sort().join();

export async function rolled(device, value) {
  const roll = readRoll(value);
  const { n, seeds } = roll;
  device.afterRoll();
  const before = device.state();
  const chains = chainsFor(device, before, n);
  const fits = (await Promise.all([seedsFit(device.seat, before, chains, roll), diceFit(device.matchId, roll)])).every(Boolean);
  const state = device.state();
  const status = !fits || state.voids.includes(n) ? "wrong" : chains[device.seat] ? "ok" : "not-mine";
  const shown = [...roll.dice, roll.seat, roll.game];
  if (status === "wrong") {
    const seedless = seeds[device.seat] ? state.seedless : [...new Set([...state.seedless, n])];
    device.keep({ ...state, wrong: { [n]: shown, ...state.wrong }, seedless });
    return { status };
  }
  const change = { shown: { [n]: shown, ...state.shown }, tips: { ...state.tips } };
  for (const [place, chain] of chains.entries()) {
    if (chain && n > tipOf(state, chain).n) change.tips[nameOf(chain)] = { n, seed: seeds[place] };
  }
  if (status === "ok") change.checked = Math.max(state.checked, n);
  else if (n >= (state.foreign?.n ?? 0)) change.foreign = { n, seed: seeds[device.seat] };
  device.keep({ ...state, ...change });
  return { status };
}

// The chains of the house and of each seat. Those of the seats are known only where this device gave a seed for `n`.
function chainsFor({ commitment, seat: ownSeat }, { noted }, n) {
  const covering = noted.filter(({ from, to }) => from <= n && n <= to);
  const known = covering.some(({ seat }) => seat === ownSeat) ? covering : [];
  return [{ from: 1, commitment }, ...[1, 2].map((seat) => known.find((chain) => chain.seat === seat))];
}

const nameOf = ({ from, commitment }) => `${from}.${commitment}`;

// The newest value that is known to stand in the chain.
const tipOf = ({ tips }, chain) => tips[nameOf(chain)] ?? { n: chain.from - 1, seed: chain.commitment };

async function seedsFit(seat, state, chains, { n, seeds }) {
  const fits = (seed, place) => {
    if (chains[place]) return isSeed(seed) && inOneChain(tipOf(state, chains[place]), { n, seed });
    if (chains[seat]) return seed === ""; // no chain was noted, so this is a bot's place
    return isSeed(seed) || (seed === "" && place !== seat);
  };
  return (await Promise.all(seeds.map(fits))).every(Boolean);
}

// A game may sort the dice before it passes them on.
async function diceFit(matchId, { n, dice, seeds: [house, first, second] }) {
  return sorted(dice) === sorted(await diceFrom(await keyedDigest(utf8(house)), `${matchId}:${first}:${second}:${n}`));
}
