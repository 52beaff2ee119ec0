// Where the remembered copies are stored. The format is in docs/record.md, and must stay readable.

export const COPY = "fairpage:match:";
export const DIFFERENCE = "fairpage:differed:";

// Those of the remembered copies: of one match, or of all.
export function storedKeys(matchId) {
  try {
    return Object.keys(localStorage).filter((key) => (matchId ? key === COPY + matchId : key.startsWith(COPY)));
  } catch {
    return [];
  }
}
