// What this browser saw of a match while it was live, and how that compares with the record now.
import { differs } from "../../core/findings.js";
import { compareOwn } from "../../core/own.js";
import { readOwn } from "../../core/reader.js";
import { playerSeeds, TERMS } from "../../core/record.js";
import { VERSION } from "./store.js";
import { playedRolls } from "./align.js";

const MOST_ROLLS = 2000;

// `judged` are the findings about the record itself.
export function recall(kept, wholeRecord, judged) {
  const [rolls, recorded] = playedRolls(kept, wholeRecord);
  const record = { ...wholeRecord, rolls: recorded };
  const own = readOwn({ ...kept.terms, commitment: kept.commitment, clientSeed: kept.clientSeed, rolls });
  const findings = compareOwn(record, { ...own, clientSeed: null }, judged);

  // Before the first roll the client seed may still grow. Such a record may be older than what another tab has kept.
  const begun = record.status !== "playing" || record.rolls.length;
  const used = begun && !record.clientSeedAssumed ? record.clientSeed : null;
  const replaced =
    kept.seeds.some((seed, seat) => seed && (record.players?.[seat]?.clientSeed ?? seed) !== seed) ||
    (kept.dealtSeed && (used ?? kept.dealtSeed) !== kept.dealtSeed);
  if (replaced) findings.push(differs("own-seed", { kept: kept.dealtSeed ?? kept.clientSeed, recorded: playerSeeds(record) }));
  const pieces = replaced ? [] : [...kept.seeds, kept.seeds.some(Boolean) ? null : kept.clientSeed].filter(Boolean);
  for (const clientSeed of pieces) findings.push(...compareOwn(record, { clientSeed }, judged));

  const seenSeeds = [kept.dealtSeed, kept.clientSeed, kept.seeds.filter(Boolean).join(":")];
  const sawAll = seenSeeds.includes(record.clientSeed ?? "") && TERMS.every((term) => kept.terms[term] === record[term]);
  const differedOnce = findings.some(({ level }) => level === "differs") ? null : kept.differed;
  return {
    source: "remembered",
    own: { ...own, clientSeed: seenSeeds[0] || seenSeeds[2] || seenSeeds[1] },
    record,
    notes: kept.receipts,
    findings: differedOnce ? [...kept.differed.findings, ...findings] : findings,
    seenAt: kept.seenAt,
    allSeenAt: sawAll && kept.seedsAt,
    differedAt: differedOnce?.at,
  };
}

// The copy after a look at `record`. It only ever grows, and stops growing once the record has differed.
export function noted(before, record) {
  if (before?.differed) return before;
  const findings = before ? recall(before, record).findings.filter(({ level }) => level === "differs") : [];
  // What is merely absent may be a backend that lags. What was altered is evidence, even once it is put back.
  const altered = findings.filter(({ params }) => !["none", "more"].includes(params.reason));
  if (altered.length && record.status === "playing") return { ...before, differed: { at: Date.now(), findings: altered } };
  return findings.length || record.status !== "playing" || !record.commitment ? before : grown(before, record);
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
