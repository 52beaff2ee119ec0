// The schemes, one object each. All other code asks the scheme, and never looks at its name.
// fairpage/core/schemes/base.py says what each property means. The formulas are a module of their own, which only
// `load` fetches, so that a page pays for no other scheme.
import { commit } from "./sha256.js";

// One server seed and one client seed, revealed at the end. A scheme with other seeds clears `reveals`. Its module has
// `readSeeds`, `hasSeeds`, `computedCommitment`, `checkSeeds`, and any `voidNumbers`. `loadComparisons` fetches any
// `compareChains`, `compareSigned` and `rollsCovered`. All these become part of its object when one of its records is read.
const USUAL = { reveals: true, seedCheck: "client-seed", hasSeeds: (record) => Boolean(record.serverSeed) };

export const SCHEMES = {
  "dice-bytes": {
    ...USUAL,
    hasOpenings: true,
    usesMatchId: true,
    hasFirstRoll: true,
    load: async () => await import("./dice-bytes.js"),
  },
  "dice-uint32": { ...USUAL, numberAlias: "turn", load: async () => await import("./dice-uint32.js") },
  "mines-shake256": { ...USUAL, dealsMines: true, load: async () => await import("./mines-shake256.js") },
  "dice-chain": {
    hasChains: true,
    hasOpenings: true,
    usesMatchId: true,
    seedCheck: "chain",
    load: async () => await import("./dice-chain.js"),
    loadComparisons: async () => await import("./noted-chains.js"),
  },
};

export const schemeOf = (record) => SCHEMES[record.scheme];

export const addComparisons = async (scheme) => Object.assign(scheme, await scheme.loadComparisons?.());

// The scheme with its formulas: `commit(key)`, and `roller(record, key)` or `mines(record, key)`.
export const withFormulas = async (scheme) => ({ ...scheme, commit, ...(await scheme.load()) });

// The scheme of a record that names none, by the fields that each publisher writes.
export function likelyScheme(has) {
  if (has("minePositions") || has("mineCount")) return "mines-shake256";
  return has("commitHash") && !has("matchId") ? "dice-uint32" : "dice-bytes";
}
