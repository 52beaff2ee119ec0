// Recomputes a match from its seeds and judges the record. No DOM, and nothing is sent anywhere.
import { compareOwn } from "./core/own.js";
import { firstNumber, nextNumber, playerSeeds, readOwn, readRecord, rollKinds, samePair } from "./core/record.js";
import { commit, utf8 } from "./core/schemes/sha256.js";

const finding = (level) => (code, message, n) => ({ code, level, ...(n !== undefined && { n }), message });
const [fail, incomplete, note] = ["fail", "incomplete", "note"].map(finding);

export async function verify(value, ownValue) {
  const record = readRecord(value);
  const own = readOwn(ownValue);
  let findings = [];
  let computed = {};
  // With neither, the record makes no claim that could be checked.
  if (record.commitment || record.serverSeed) {
    const outcome = await (record.scheme === "mines-shake256" ? judgeMines(record) : judgeDice(record));
    computed = outcome.computed;
    findings = [...checkSeeds(record, computed.commitment), ...outcome.findings];
  }
  if (!record.commitment) {
    findings.push(incomplete("no-commitment", "There is no commitment to show that the seed came first."));
  }
  findings.push(...compareOwn(record, own));
  return { verdict: verdictOf(findings, record.status), findings, computed, record };
}

export function verdictOf(findings, status) {
  const any = (level) => findings.some((found) => found.level === level);
  if (any("fail")) return "failed";
  if (any("differs")) return "differs";
  if (status === "playing") return "pending";
  return any("incomplete") ? "incomplete" : "verified";
}

function checkSeeds(record, computedCommitment) {
  const { commitment, serverSeed, clientSeed } = record;
  const ended = record.status !== "playing";
  const seeds = playerSeeds(record);
  const listed = (record.rolls ?? record.minePositions ?? []).length;
  const unlisted = listed ? `only ${listed} of the ${record.turnCount} rolls` : "no outcomes to compare";
  return [
    serverSeed && commitment && commitment !== computedCommitment &&
      fail("commitment-mismatch", "The revealed server seed does not match the commitment."),
    seeds.length && seeds.join(":") !== clientSeed &&
      fail("client-seed-mismatch", "The client seed is not the players' seeds joined together."),
    ended && !serverSeed &&
      incomplete("seed-withheld", "Play has ended, but the server seed has not been revealed."),
    ended && (!listed || listed < record.turnCount) &&
      incomplete("not-recorded", `The record lists ${unlisted}.`),
    serverSeed && !clientSeed &&
      note("no-client-seed", "The client seed is empty, so the players had no say in the outcome."),
  ].filter(Boolean);
}

async function judgeMines(record) {
  if (!record.serverSeed) return { findings: [], computed: {} };
  const scheme = await import("./core/schemes/mines-shake256.js");
  const key = utf8(record.serverSeed);
  const minePositions = record.mineCount ? scheme.mines(key, record) : [];
  const sorted = (positions) => [...positions].sort((a, b) => a - b).join();
  const findings = [];
  if (record.minePositions && sorted(record.minePositions) !== sorted(minePositions)) {
    const message =
      "The recorded mines are not where the seeds put them. A site that reads the scheme another way fails too: " +
      "its published description is ambiguous from the ninth word on, and its sample code differs from the second.";
    findings.push(fail("mines-mismatch", message));
  }
  return { findings, computed: { commitment: scheme.commit(key), minePositions } };
}

async function judgeDice(record) {
  if (!record.serverSeed) return { findings: (await checkRolls(record, null)).findings, computed: {} };
  const { roller } = record.scheme === "dice-bytes"
    ? await import("./core/schemes/dice-bytes.js")
    : await import("./core/schemes/dice-uint32.js");
  const key = utf8(record.serverSeed);
  const { findings, rolls } = await checkRolls(record, await roller(key, record));
  return { findings, computed: { commitment: await commit(key), rolls } };
}

// `rollAt` gives the dice for a roll number, and is null while the seed is unknown.
export async function checkRolls(record, rollAt) {
  const rolls = rollAt ? await computeRolls(record, rollAt) : [];
  const kinds = rollKinds(record);
  const seated = record.rolls.some((roll, index) => roll.seat && kinds[index] === "turn");
  const findings = [];
  for (const [index, roll] of record.rolls.entries()) {
    const { n, game, seat, dice } = roll;
    const [before, kind, computed] = [record.rolls[index - 1], kinds[index], rolls[index]?.dice];
    const expected = before ? before.n + 1 : firstNumber(record);
    if (n !== expected) findings.push(await checkGap(expected, n, kind, rollAt));

    if (computed && !samePair(dice, computed)) {
      const message = `was recorded as ${dice.join("-")}, but the seeds give ${computed.join("-")}.`;
      findings.push(fail("roll-mismatch", `Roll ${n} ${message}`, n));
    } else if (computed && kind === "opening") {
      findings.push(checkOpening(roll, record.rolls[index + 1], computed));
    }

    if (kind !== "turn") continue;
    if (!seat && seated) {
      findings.push(incomplete("seat-missing", `The record does not say who played roll ${n}.`, n));
    } else if (seat && seat === before?.seat && game === before.game) {
      const message = "went to the same player again. That is usual only when the opponent is closed out.";
      findings.push(note("same-seat", `Roll ${n} ${message}`, n));
    }
  }
  return { findings: findings.filter(Boolean), rolls };
}

function computeRolls(record, rollAt) {
  const numbers = record.rolls.map((roll) => roll.n);
  for (let n = nextNumber(record); numbers.length < record.turnCount && Number.isSafeInteger(n); n++) {
    numbers.push(n);
  }
  return Promise.all(numbers.map(async (n) => ({ n, dice: await rollAt(n) })));
}

// Skipping numbers is picking dice, unless all that was skipped is tied openings.
async function checkGap(expected, n, kind, rollAt) {
  const broken = fail("roll-sequence", `The record has roll ${n} where roll ${expected} should be.`, n);
  if (n < expected || kind === "turn") return broken;
  if (!rollAt) return null;
  // Five rolls in six are no tie, so even a huge gap ends this loop quickly.
  for (let skipped = expected; skipped < n; skipped++) {
    const [first, second] = await rollAt(skipped);
    if (first !== second) return broken;
  }
  return note("ties-unlisted", `Only tied openings, which are not played, are left out before roll ${n}.`, n);
}

function checkOpening({ n, game, seat, dice }, next, computed) {
  const starter = seat ?? (next?.game === game && next.seat && 3 - next.seat);
  const winner = computed[0] > computed[1] ? 1 : 2;
  if (starter && starter !== winner) {
    return fail("opening-rule", `Roll ${n} gives seat ${winner} the start, but seat ${starter} started.`, n);
  }
  if (starter || dice[0] === computed[0]) return null;
  return note("opening-order", `Roll ${n} lists its dice the other way round, and nothing says who started.`, n);
}
