// The match page's remembered copy: kept up to date in the page's state, compared, and offered to be forgotten.
import { drawMemory } from "./forget.js";
import { load, store } from "./store.js";
import { noted, recall } from "./compare.js";
import { matchId, state, update } from "../match/state.js";

// Adds a record that was seen to the remembered copy. Gives false where a stored one cannot be read.
export function remember(record) {
  try {
    const before = state.kept && !state.stored ? state.kept : load(matchId);
    if (state.stored && !before && !state.forgotten) update({ forgotten: true }); // in another tab
    state.kept = state.forgotten ? before : noted(before, record);
    state.stored = Boolean(state.kept) && store(matchId, state.kept);
    return true;
  } catch {
    state.kept = null;
    return false;
  }
}

// `copy` is missing where nothing is remembered.
export function drawKept({ record, result }) {
  const readable = remember(record);
  drawMemory(readable);
  return { readable, copy: state.kept && recall(state.kept, record, result?.findings) };
}
