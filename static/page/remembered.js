// What this browser saw of a match while it was live. The format is in docs/own-copy.md, and must stay readable.
import { differs } from "../core/findings.js";
import { compareOwn } from "../core/own.js";
import { readOwn } from "../core/reader.js";
import { playerSeeds, rollKinds, TERMS } from "../core/record.js";

const PREFIX = "fairpage:match:";
const VERSION = 1;
const MOST_MATCHES = 50;
const MOST_ROLLS = 2000;

// Ties are not played, and a backend may list them at one time and not at another.
function withoutTies(record) {
  const kinds = rollKinds(record);
  return { ...record, rolls: (record.rolls ?? []).filter((_, index) => kinds[index] !== "tie") };
}

export function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

export function forgetAll() {
  for (const key of storedKeys()) localStorage.removeItem(key);
}

// Null where nothing is stored. Throws where something is that cannot be read.
function load(matchId) {
  if (!storedKeys().includes(PREFIX + matchId)) return null;
  const kept = JSON.parse(localStorage.getItem(PREFIX + matchId));
  if (kept.version !== VERSION || !kept.commitment || !(kept.seenAt > 0)) throw new TypeError("unknown format");
  return kept;
}

export function recall(wholeRecord) {
  const kept = load(wholeRecord.matchId);
  if (!kept) return null;
  const record = withoutTies(wholeRecord);
  const rolls = kept.rolls.map(([game, seat, ...dice]) => ({ game, seat: seat || null, dice }));
  const own = readOwn({ ...kept.terms, commitment: kept.commitment, clientSeed: kept.clientSeed, rolls });
  const findings = compareOwn(record, { ...own, clientSeed: null });

  // Before the first roll the seeds may still be coming in, so only then may the client seed grow.
  const replaced =
    kept.seeds.some((seed, seat) => seed && (record.players?.[seat]?.clientSeed ?? seed) !== seed) ||
    (kept.dealtSeed && (record.clientSeed ?? kept.dealtSeed) !== kept.dealtSeed);
  if (replaced) findings.push(differs("own-seed", { kept: kept.dealtSeed ?? kept.clientSeed, recorded: playerSeeds(record) }));
  const pieces = replaced ? [] : [...kept.seeds, kept.seeds.some(Boolean) ? null : kept.clientSeed].filter(Boolean);
  for (const clientSeed of pieces) findings.push(...compareOwn(record, { clientSeed }));

  const seenSeeds = [kept.dealtSeed, kept.clientSeed, kept.seeds.filter(Boolean).join(":")];
  const sawAll = seenSeeds.includes(record.clientSeed ?? "") && TERMS.every((term) => kept.terms[term] === record[term]);
  const shown = { ...own, clientSeed: seenSeeds[0] || seenSeeds[2] || seenSeeds[1] };
  return { source: "remembered", own: shown, record, findings, seenAt: kept.seenAt, allSeenAt: sawAll && kept.seedsAt };
}

// Adds to what is stored and never replaces any of it. Gives whether this browser now holds a copy.
export function remember(record) {
  if (record.status !== "playing" || !record.commitment) return false;
  try {
    if (recall(record)?.findings.length) return true;
    const now = Date.now();
    const fresh = { version: VERSION, seenAt: now, commitment: record.commitment, terms: {}, seeds: [], rolls: [] };
    const kept = load(record.matchId) ?? fresh;
    const inputs = () => JSON.stringify([kept.terms, kept.seeds, kept.clientSeed]);
    const before = inputs();
    for (const term of TERMS) kept.terms[term] ??= record[term];
    kept.seeds = [0, 1].map((seat) => kept.seeds[seat] ?? record.players?.[seat]?.clientSeed ?? null);
    kept.clientSeed ||= record.clientSeed;
    if (inputs() !== before) kept.seedsAt = now;
    if (record.rolls?.length && record.clientSeed && !kept.dealtSeed) {
      kept.dealtSeed = record.clientSeed;
      if (![kept.clientSeed, kept.seeds.filter(Boolean).join(":")].includes(kept.dealtSeed)) kept.seedsAt = now;
    }
    const added = withoutTies(record).rolls.slice(kept.rolls.length, MOST_ROLLS);
    kept.rolls.push(...added.map(({ game, seat, dice }) => [game, seat ?? 0, ...dice]));
    localStorage.setItem(PREFIX + record.matchId, JSON.stringify(kept));
    dropOldest(PREFIX + record.matchId);
    return true;
  } catch {
    return false; // storage is blocked or full, or holds what another version wrote
  }
}

function dropOldest(spared) {
  const others = storedKeys().filter((key) => key !== spared);
  if (others.length < MOST_MATCHES) return;
  const seenAt = (key) => Number(localStorage.getItem(key).match(/"seenAt":(\d+)/)?.[1] ?? 0);
  others.sort((one, other) => seenAt(other) - seenAt(one));
  for (const key of others.slice(MOST_MATCHES - 1)) localStorage.removeItem(key);
}
