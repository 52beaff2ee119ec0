import { incomplete } from "../findings.js";
import { roller as toyRoller } from "./dice-toy.js";
import { commit, utf8 } from "./sha256.js";

export const computedCommitment = ({ rollSeeds: [first] }) => first && commit(utf8(first));

export const checkSeeds = ({ rolls, rollSeeds }) => (rolls.some(({ n }) => n > rollSeeds.length) ? [incomplete("seed-withheld")] : []);

export const roller = ({ rollSeeds }) => async (n) =>
  rollSeeds[n - 1] ? (await toyRoller({ clientSeed: "" }, utf8(rollSeeds[n - 1])))(n) : null;
