// Keeps the match page's remembered copy up to date, in the page's state and in storage.
import { change, matchId, state } from "../match/state.js";
import { afterSeeing, compareRemembered, withReceipt } from "./compare.js";
import { drawMemory } from "./forget.js";
import { load, store } from "./store.js";

// Adds a record that was seen, and the receipt for it, to the copy. Gives false where a stored one cannot be read.
export function remember(record) {
  try {
    const before = state.kept && !state.stored ? state.kept : load(matchId);
    if (state.stored && !before) change({ forgotten: true }); // in another tab
    const kept = state.forgotten ? before : afterSeeing(before, record);
    state.kept = kept && state.signed?.of === record ? withReceipt(kept, state.signed.receipt) : kept;
    state.stored = Boolean(state.kept) && store(matchId, state.kept);
    return true;
  } catch {
    state.kept = null;
    return false;
  }
}

// Gives the `remembered` copy if there is one, and whether what is stored is `readable`.
export function recall({ record, result }) {
  const readable = remember(record);
  drawMemory(readable);
  return { readable, remembered: state.kept && compareRemembered(state.kept, record, result?.findings) };
}
