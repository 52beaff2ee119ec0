// Tries the usual slips on a failed record. A slip is named only if it would explain all of the failure.
import { shake256 } from "../../core/keccak.js";
import { firstNumber, playerSeeds, trim } from "../../core/record.js";
import { SCHEMES, schemeOf, withFormulas } from "../../core/schemes/index.js";
import { drawMines, signature } from "../../core/schemes/mines-shake256.js";
import { utf8 } from "../../core/schemes/sha256.js";
import { checkRolls } from "../../core/rolls.js";
import { seedsJoin } from "../../core/seeds.js";
import { numberedPastTies, rollerFor } from "../../core/ties.js";

const ENOUGH_OUTCOMES = 4;
const ENOUGH_BOARDS = 1000; // on a nearly full board, many mines match by chance
const PROBE_ROLLS = 16;

// The slips that would explain why the record fails. `typed` rolls had no numbers, and mines may be only some.
export async function hintsFor({ findings, record }, typed = false) {
  // A record can add up and still contradict a receipt. No slip explains that.
  const fails = findings.some(({ code, level }) => level === "fail" && code !== "receipt-contradicted");
  if (!fails || !(record.serverSeed || record.house)) return [];
  const scheme = await withFormulas(schemeOf(record));
  const has = (code) => findings.some((found) => found.code === code);
  const badCommitment = has("commitment-mismatch");
  if (has("chain-mismatch") || has("chain-missing")) return [];
  const needEvidence = !badCommitment && !has("client-seed-mismatch");
  const key = utf8(record.serverSeed);
  const found = new Set();
  for (const slips of record.house ? [chainSlips] : [serverSeedSlips, clientSeedSlips, idSlips, countingSlips, schemeSlips]) {
    for await (const slip of slips(record, scheme, key)) {
      // A reading is the record as it would be without the slip.
      const reading = { scheme, key, shift: 0, typed, ...slip, record: { ...record, ...slip.changes } };
      if (found.has(slip.code) || (badCommitment && !slip.fitsCommitment)) continue;
      if (!seedsJoin(reading.record)) continue;
      if (await (scheme.dealsMines ? minesFit : rollsFit)(reading, needEvidence)) found.add(slip.code);
    }
  }
  return [...found];
}

const fromHex = (text) => Uint8Array.from(text.match(/../g), (digits) => parseInt(digits, 16));

async function rollsFit({ record, key, shift, typed, pastTies, formula }, needEvidence) {
  if (needEvidence && record.rolls.length < ENOUGH_OUTCOMES) return false;
  const unshifted = await rollerFor(record, key, formula);
  const rollAt = (n) => unshifted(n + shift);
  // A wrong guess shows within a few rolls, so only a promising one costs a whole pass.
  for (const rolls of [record.rolls.slice(0, PROBE_ROLLS), record.rolls]) {
    const part = { ...record, rolls, turnCount: 0 };
    const { findings } = await checkRolls(typed || pastTies ? await numberedPastTies(part, rollAt) : part, rollAt);
    if (findings.some((found) => found.level === "fail")) return false;
  }
  return true;
}

function minesFit({ record, scheme, key, shift, typed, longStream }, needEvidence) {
  const { minePositions: recorded, mineCount, tiles } = record;
  if (!recorded) return !needEvidence;
  const drawn = longStream
    ? drawMines(longWords(signature(key, record)), mineCount, tiles)
    : scheme.mines({ ...record, nonce: record.nonce + shift }, key);
  if (typed && !needEvidence) return recorded.every((tile) => drawn.includes(tile));
  const boards = drawn.reduce((ways, _, index) => (ways * (tiles - index)) / (index + 1), 1);
  const telling = mineCount >= ENOUGH_OUTCOMES && (drawn.join() === recorded.join() || boards >= ENOUGH_BOARDS);
  return [...drawn].sort().join() === [...recorded].sort().join() && (telling || !needEvidence);
}

function* longWords(signatureHex) {
  const stream = new DataView(shake256(utf8(signatureHex), 4096).buffer);
  for (let offset = 0; offset < stream.byteLength; offset += 4) yield stream.getUint32(offset);
}

function respellings(seed) {
  const bare = trim(seed);
  const spaced = [bare, `${bare}\n`, `${bare}\r\n`, `${bare} `, ` ${bare}`].map((text) => ["seed-whitespace", text]);
  return [...spaced, ["seed-case", seed.toLowerCase()], ["seed-case", seed.toUpperCase()]].filter(
    ([, text]) => text !== seed,
  );
}

async function* serverSeedSlips(record, { commit }) {
  const { serverSeed, commitment } = record;
  const keys = respellings(serverSeed).map(([code, text]) => [code, utf8(text)]);
  if (/^([0-9a-f]{2})+$/i.test(serverSeed)) {
    keys.push(["seed-as-bytes", fromHex(serverSeed)]);
  }
  for (const [code, key] of keys) {
    // The slip may be in the commitment, in the outcomes, or in both.
    const fitsCommitment = (await commit(key)) === commitment;
    yield { code, key, fitsCommitment };
    if (fitsCommitment) yield { code, fitsCommitment };
  }
  if (commitment && (await commit(utf8(commitment))) === serverSeed.toLowerCase()) {
    yield { code: "fields-swapped", key: utf8(commitment), fitsCommitment: true };
  }
}

function* clientSeedSlips(record) {
  const [used, seeds] = [record.clientSeed, playerSeeds(record)];
  const joined = seeds.join(":") || used;
  const parts = seeds.length ? seeds : used.split(":");
  const others = respellings(joined);
  if (parts.length === 2 && parts[0] !== parts[1]) others.push(["seeds-reversed", `${parts[1]}:${parts[0]}`]);
  for (const [code, other] of others) {
    if (used === joined || used === other) yield { code, changes: { clientSeed: other, players: [] } };
    if (used === other) yield { code, changes: { clientSeed: joined } };
  }
}

// The slips in the formula that would explain the rolls of a record whose chains hold.
function* chainSlips(record, scheme) {
  const { diceOf } = scheme;
  yield { code: "seed-as-bytes", formula: (id, n, seeds) => diceOf(id, n, seeds, fromHex(seeds[0])) };
  yield { code: "seeds-reversed", formula: (id, n, [house, first, second]) => diceOf(id, n, [house, second, first]) };
  yield* idSlips(record, scheme);
  for (const shift of [-1, 1]) yield { code: "off-by-one", formula: (id, n, seeds) => diceOf(id, n + shift, seeds) };
}

function* idSlips({ matchId }, { usesMatchId }) {
  for (const other of usesMatchId ? [matchId.toLowerCase(), matchId.toUpperCase()] : []) {
    if (other !== matchId) yield { code: "id-case", changes: { matchId: other } };
  }
}

function* countingSlips(record, { hasOpenings }) {
  const { rolls = [], minePositions } = record;
  for (const shift of [-1, 1]) yield { code: "off-by-one", shift };
  if (rolls[0]?.n <= 1 && rolls[0].n !== firstNumber(record)) {
    for (const shift of [-1, 0, 1]) yield { code: "off-by-one", shift, changes: { firstRoll: rolls[0].n } };
  }
  if (minePositions?.every((tile) => tile > 0)) {
    yield { code: "mines-from-one", changes: { minePositions: minePositions.map((tile) => tile - 1) } };
  }
  if (hasOpenings && rolls.every((roll, index) => roll.n === firstNumber(record) + index)) {
    yield { code: "ties-not-numbered", pastTies: true };
  }
}

async function* schemeSlips(record, scheme, key) {
  const others = Object.entries(SCHEMES).filter(([, other]) => other !== schemeOf(record));
  if ((await scheme.commit(key)) !== record.commitment) {
    for (const [, other] of others) {
      const { commit } = await withFormulas(other);
      if ((await commit(key)) === record.commitment) yield { code: "other-scheme", fitsCommitment: true };
    }
  }
  if (scheme.dealsMines) {
    yield { code: "mines-long-stream", longStream: true };
    return;
  }
  for (const [name, { reveals, dealsMines, usesMatchId }] of others) {
    const comparable = reveals && !dealsMines && (record.matchId !== undefined || !usesMatchId);
    if (comparable) yield { code: "other-scheme", changes: { scheme: name } };
  }
}
