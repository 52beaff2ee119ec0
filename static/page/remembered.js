// What this browser saw of a match while it was live, and how that compares with the record now.
import { differs } from "../core/findings.js";
import { compareOwn } from "../core/own.js";
import { readOwn } from "../core/reader.js";
import { playerSeeds, rollKinds, TERMS } from "../core/record.js";
import { VERSION } from "./memory.js";

const MOST_ROLLS = 2000;

// Ties are not played, and a backend may list them at one time and not at another.
// It may also number the games only later. A copy from before that is of one long game.
function withoutTies(record, { gamesAssumed }) {
  const rolls = (record.rolls ?? []).map((roll) => (gamesAssumed ? { ...roll, game: 1 } : roll));
  const kinds = rollKinds({ ...record, rolls });
  return { ...record, rolls: rolls.filter((_, index) => kinds[index] !== "tie") };
}

// `judged` are the findings about the record itself.
export function recall(kept, wholeRecord, judged) {
  const record = withoutTies(wholeRecord, kept);
  const rolls = kept.rolls.map(([game, seat, ...dice]) => ({ game, seat: seat || null, dice }));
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
  const added = withoutTies(record, kept).rolls.slice(kept.rolls.length, MOST_ROLLS);
  return { ...kept, rolls: [...kept.rolls, ...added.map(({ game, seat, dice }) => [game, seat ?? 0, ...dice])] };
}
