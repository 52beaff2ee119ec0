// Hash chains: each value is the SHA-256 of the text of the one before. The last is the commitment, at depth 0.
import { commit, hex, utf8 } from "../core/schemes/sha256.js";

const LENGTH = 1024; // seeds in a chain, enough for a match to 15 points or so
const STRIDE = 16; // one value in so many is stored, so that a seed takes fewer hashes than that

// Each call to WebCrypto waits for another thread, and one roll's seed is hashed on the way to that of the roll before.
const hashes = new Map();

async function hashed(value, times) {
  for (let done = 0; done < times; done++) {
    if (!hashes.has(value)) hashes.set(value, await commit(utf8(value)));
    value = hashes.get(value);
  }
  return value;
}

// `checkpoints[i]` is the value at depth i * STRIDE.
export async function drawChain() {
  const checkpoints = [hex(crypto.getRandomValues(new Uint8Array(32)))];
  while (checkpoints.length <= LENGTH / STRIDE) checkpoints.unshift(await hashed(checkpoints[0], STRIDE));
  return checkpoints;
}

export const lengthOf = (checkpoints) => (checkpoints.length - 1) * STRIDE;

// The chain's first seed is at depth 1.
export function seedAt(checkpoints, depth) {
  const index = Math.ceil(depth / STRIDE);
  return hashed(checkpoints[index], index * STRIDE - depth);
}

// Whether two values, each as { n, seed }, stand in one chain.
export async function inOneChain(one, other) {
  const [earlier, later] = one.n < other.n ? [one, other] : [other, one];
  return (await hashed(later.seed, later.n - earlier.n)) === earlier.seed;
}
