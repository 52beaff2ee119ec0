// Judges a record that has been read: runs every check that its data allows. No DOM, and nothing is sent anywhere.
import { fail, incomplete, verdictOf } from "./findings.js";
import { checkRolls } from "./rolls.js";
import { commit, utf8 } from "./schemes/sha256.js";
import { checkClientSeed } from "./seeds.js";

export async function judge(record) {
  const findings = record.commitment ? [] : [incomplete("no-commitment")];
  let computed = {};
  // With neither, the record makes no claim that could be checked.
  if (record.commitment || record.serverSeed) {
    const outcome = await (record.scheme === "mines-shake256" ? judgeMines(record) : judgeDice(record));
    computed = outcome.computed;
    findings.push(...checkSeeds(record, computed.commitment), ...outcome.findings, ...checkListed(record));
  }
  return { verdict: verdictOf(findings, record.status), findings, computed, record };
}

function checkSeeds(record, computed) {
  const { commitment, serverSeed } = record;
  return [
    serverSeed && commitment && commitment !== computed && fail("commitment-mismatch", { recorded: commitment, computed }),
    ...checkClientSeed(record),
    record.status !== "playing" && !serverSeed && incomplete("seed-withheld"),
  ].filter(Boolean);
}

function checkListed({ status, rolls, minePositions, turnCount: total }) {
  const count = (rolls ?? minePositions ?? []).length;
  if (status === "playing") return [];
  if (!count) return [incomplete("not-recorded", { reason: rolls ? "no-rolls" : "no-mines" })];
  return count < total ? [incomplete("not-recorded", { reason: "some-rolls", count, total })] : [];
}

async function judgeMines(record) {
  if (!record.serverSeed) return { findings: [], computed: {} };
  const scheme = await import("./schemes/mines-shake256.js");
  const key = utf8(record.serverSeed);
  const minePositions = record.mineCount ? scheme.mines(key, record) : [];
  const sorted = (positions) => [...positions].sort((a, b) => a - b).join();
  const misplaced = record.minePositions && sorted(record.minePositions) !== sorted(minePositions);
  const computed = { commitment: scheme.commit(key), minePositions };
  if (misplaced && record.clientSeedAssumed) return seedUnknown({ ...computed, minePositions: [] });
  return { findings: misplaced ? [fail("mines-mismatch")] : [], computed };
}

async function judgeDice(record) {
  if (!record.serverSeed) return { findings: (await checkRolls(record, null)).findings, computed: {} };
  const { roller } = record.scheme === "dice-bytes"
    ? await import("./schemes/dice-bytes.js")
    : await import("./schemes/dice-uint32.js");
  const key = utf8(record.serverSeed);
  const { findings, rolls } = await checkRolls(record, await roller(key, record));
  const computed = { commitment: await commit(key), rolls };
  // A few wrong rolls are a failure. Most rolls wrong, with a player's seed gone, are what losing that seed does.
  const wrong = findings.filter(({ code }) => code === "roll-mismatch").length;
  if (record.clientSeedAssumed && 2 * wrong > record.rolls.length) return seedUnknown({ ...computed, rolls: [] });
  return { findings, computed };
}

const seedUnknown = (computed) => ({ findings: [incomplete("client-seed-unknown")], computed });
