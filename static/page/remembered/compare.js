// Adds what the browser sees of a match to its remembered copy, and hands that to core/own.js as an own copy.
import { playedRolls } from "../../core/align.js";
import { compareOwn, seenRollOf } from "../../core/own.js";
import { readOwn } from "../../core/own-reader.js";
import { parsedOrNull, TERMS } from "../../core/record.js";
import { VERSION } from "./store.js";

const MOST_ROLLS = 2000;
const MOST_RECEIPTS = 4;

// The remembered copy as match/knowledge.js takes it. `judged` are the findings about the record itself.
// `portable` are copies without rolls that show the same differences, for a link.
export function compareRemembered(kept, wholeRecord, judged) {
  const [rolls, recorded] = playedRolls(kept, wholeRecord);
  const record = { ...wholeRecord, rolls: recorded };
  const [seed1, seed2] = kept.seeds;
  const seeds = { seed1, seed2, dealtSeed: kept.dealtSeed, clientSeed: seed1 || seed2 ? null : kept.clientSeed };
  const fields = readOwn({ ...kept.terms, ...seeds, commitment: kept.commitment });
  const findings = compareOwn(record, { ...fields, rolls }, judged);

  const seenSeeds = [kept.dealtSeed, kept.seeds.filter(Boolean).join(":"), kept.clientSeed];
  const sawAll = seenSeeds.includes(record.clientSeed ?? "") && TERMS.every((term) => kept.terms[term] === record[term]);
  const putBack = findings.some(({ level }) => level === "differs") ? null : kept.differed;
  const first = { ...fields, seenRoll: seenRollOf(findings, wholeRecord) ?? seenRollOf(kept.differed?.findings ?? [], wholeRecord) };
  return {
    source: "remembered",
    own: { ...fields, rolls, clientSeed: seenSeeds.find(Boolean) },
    record,
    notes: kept.receipts ?? [],
    findings: putBack ? [...putBack.findings, ...findings] : findings,
    portable: kept.differed ? [first, shownInstead(kept.differed.findings, wholeRecord)] : [first],
    growing: record.status === "playing" && !kept.differed, // it is made from this very record, so agreeing shows nothing
    seenAt: kept.seenAt,
    allSeenAt: sawAll && kept.seedsAt,
    differedAt: putBack?.at,
  };
}

// What the record said when it differed is a copy too, and the one that differs once the record is put back.
function shownInstead(findings, record) {
  const fields = findings.flatMap(({ code, params: { recorded, terms, seat } }) => {
    if (code === "own-commitment") return [["commitment", recorded]];
    if (code === "own-terms") return terms.map((term, index) => [term, recorded[index]]);
    return code === "own-seed" ? [[seat ? `seed${seat}` : "dealtSeed", recorded.join(":") || null]] : [];
  });
  return { ...Object.fromEntries(fields), seenRoll: seenRollOf(findings, record, "recorded") };
}

// The copy after a look at `record`. It grows while the match is live, and stops growing once the record has differed.
export function afterSeeing(before, record) {
  if (before?.differed) return before;
  const findings = before ? compareRemembered(before, record).findings.filter(({ level }) => level === "differs") : [];
  const altered = findings.filter(isAlteration);
  if (altered.length) return { ...before, differed: { at: Date.now(), findings: altered } };
  return findings.length || record.status !== "playing" || !record.commitment ? before : grown(before, record);
}

// What is merely absent may be a backend that lags, or an erased account. What was altered counts even once it is put back.
function isAlteration({ code, params: { reason, recorded } }) {
  if (code === "own-seed") return ["seat", "dealt"].includes(reason);
  return code === "own-terms" ? recorded.some((value) => value != null) : !["none", "more"].includes(reason);
}

function grown(before, record) {
  const now = Date.now();
  const fresh = { version: VERSION, seenAt: now, commitment: record.commitment, terms: {}, seeds: [], rolls: [] };
  const kept = { ...(before ?? fresh), terms: { ...before?.terms } };
  const inputs = () => JSON.stringify([kept.terms, kept.seeds, kept.clientSeed]);
  const known = inputs();
  for (const term of TERMS) kept.terms[term] ??= record[term];
  kept.seeds = [0, 1].map((seat) => kept.seeds[seat] ?? record.players?.[seat]?.clientSeed ?? null);
  kept.clientSeed ||= record.clientSeed;
  if (inputs() !== known) kept.seedsAt = now;
  if (record.rolls?.length && record.clientSeed && !record.clientSeedAssumed && !kept.dealtSeed) {
    kept.dealtSeed = record.clientSeed;
    if (![kept.clientSeed, kept.seeds.filter(Boolean).join(":")].includes(kept.dealtSeed)) kept.seedsAt = now;
  }
  if (!kept.rolls.length) kept.gamesAssumed = record.gamesAssumed;
  if (record.gamesAssumed && !kept.gamesAssumed) return kept; // rolls without games would pass for the first game's
  const [seen, recorded] = playedRolls(kept, record);
  const added = recorded.slice(seen.length).map(({ game, seat, dice }) => [kept.gamesAssumed ? 1 : game, seat ?? 0, ...dice]);
  return { ...kept, rolls: [...kept.rolls, ...added].slice(0, MOST_ROLLS) };
}

// The copy with this receipt, if it says what no earlier one does. The seeds bind the site only from the first roll on.
export function withReceipt(kept, note) {
  const [statement, receipts] = [statementOf(note), kept.receipts ?? []];
  const names = ["commitment", ...TERMS, ...(statement.rollCount ? ["clientSeed"] : [])].filter((name) => statement[name] != null);
  const saysAsMuch = (earlier) => names.every((name) => earlier[name] === statement[name]) && (earlier.rollCount || !statement.rollCount);
  const wanted = statement.commitment && receipts.length < MOST_RECEIPTS && !receipts.map(statementOf).some(saysAsMuch);
  return wanted ? { ...kept, receipts: [...receipts, note] } : kept;
}

const statementOf = (note) => parsedOrNull(note.split("\n")[1]) ?? {};
