// Loads, stores and forgets what this browser remembers of a match. `differed` has a key of its own.
import { COPY, DIFFERENCE, storedKeys } from "./keys.js";

export const VERSION = 1;
const MOST_MATCHES = 50;

// Null where nothing is stored. Throws where something is that cannot be read.
export function load(matchId) {
  if (!storedKeys(matchId).length) return null;
  const kept = JSON.parse(localStorage.getItem(COPY + matchId));
  if (kept.version !== VERSION || !kept.commitment || !(kept.seenAt > 0)) throw new TypeError("unknown format");
  return { ...kept, differed: JSON.parse(localStorage.getItem(DIFFERENCE + matchId)) };
}

// Gives false where storage is blocked or full.
export function store(matchId, { differed, ...kept }) {
  try {
    localStorage.setItem(COPY + matchId, JSON.stringify(kept));
    if (differed) localStorage.setItem(DIFFERENCE + matchId, JSON.stringify(differed));
    dropOldest(COPY + matchId);
    return true;
  } catch {
    return false;
  }
}

export function forget(keys) {
  for (const key of keys) {
    localStorage.removeItem(key);
    localStorage.removeItem(DIFFERENCE + key.slice(COPY.length));
  }
}

function dropOldest(spared) {
  const others = storedKeys().filter((key) => key !== spared);
  if (others.length < MOST_MATCHES) return;
  const seenAt = (key) => Number(localStorage.getItem(key).match(/"seenAt":(\d+)/)?.[1] ?? 0);
  forget(others.sort((one, other) => seenAt(other) - seenAt(one)).slice(MOST_MATCHES - 1));
}
