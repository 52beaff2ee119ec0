// Judges a record that has been read: runs every check that its data allows. No DOM, and nothing is sent anywhere.
import { fail, incomplete, note, verdictOf } from "./findings.js";
import { seedIsSecret } from "./record.js";
import { checkRolls } from "./rolls.js";
import { schemeOf, withFormulas } from "./schemes/index.js";
import { utf8 } from "./schemes/sha256.js";
import { checkClientSeed } from "./seeds.js";

export async function judge(record) {
  const findings = [record.seedInUse && note("seed-in-use"), !record.commitment && incomplete("no-commitment")].filter(Boolean);
  const { hasSeeds, reveals } = schemeOf(record);
  let computed = {};
  // With neither, the record makes no claim that could be checked.
  if (record.commitment || hasSeeds(record)) {
    // Until a reveal there is nothing to compute, so the formulas are not even fetched.
    const scheme = reveals && !hasSeeds(record) ? schemeOf(record) : await withFormulas(schemeOf(record));
    const seeds = await judgeSeeds(record, scheme);
    const outcomes = await (scheme.dealsMines ? judgeMines : judgeDice)(record, scheme);
    if (seeds.commitment) computed = { commitment: seeds.commitment, ...outcomes.computed };
    findings.push(...seeds.findings, ...outcomes.findings, ...checkListed(record));
  }
  return { verdict: verdictOf(findings, record.status), findings, computed, record };
}

async function judgeSeeds(record, scheme) {
  const { commitment: recorded, serverSeed } = record;
  const [computed, findings] = scheme.reveals
    ? [serverSeed && (await scheme.commit(utf8(serverSeed))), checkClientSeed(record)]
    : [await scheme.computedCommitment(record), await scheme.checkSeeds(record)];
  const mismatch = computed && recorded && recorded !== computed && fail("commitment-mismatch", { recorded, computed });
  const withheld = scheme.reveals && !seedIsSecret(record) && !serverSeed && incomplete("seed-withheld");
  return { commitment: computed, findings: [mismatch, ...findings, withheld].filter(Boolean) };
}

function checkListed({ status, rolls, minePositions, turnCount: total }) {
  const count = (rolls ?? minePositions ?? []).length;
  if (status === "playing") return [];
  if (!count) return [incomplete("not-recorded", { reason: rolls ? "no-rolls" : "no-mines" })];
  return count < total ? [incomplete("not-recorded", { reason: "some-rolls", count, total })] : [];
}

function judgeMines(record, scheme) {
  const minePositions = scheme.hasSeeds(record) && record.mineCount ? scheme.mines(record) : [];
  const sorted = (positions) => [...positions].sort((a, b) => a - b).join();
  const misplaced = minePositions.length && record.minePositions && sorted(record.minePositions) !== sorted(minePositions);
  if (misplaced && record.clientSeedAssumed) {
    return { findings: [incomplete("client-seed-unknown")], computed: { minePositions: [] } };
  }
  return { findings: misplaced ? [fail("mines-mismatch")] : [], computed: { minePositions } };
}

async function judgeDice(record, scheme) {
  const { findings, rolls } = await checkRolls(record, scheme.hasSeeds(record) ? await scheme.roller(record) : null);
  // A few wrong rolls are a failure. Most rolls wrong, with a player's seed gone, are what losing that seed does.
  const wrong = findings.filter(({ code }) => code === "roll-mismatch").length;
  if (!record.clientSeedAssumed || 2 * wrong <= record.rolls.length) return { findings, computed: { rolls } };
  const seedless = await checkRolls(record, null);
  return { findings: [incomplete("client-seed-unknown"), ...seedless.findings], computed: { rolls: [] } };
}
