// Adds the site's receipts to the remembered copy of a live match.
import { store } from "../remembered/store.js";
import { matchId, state } from "../match/state.js";
import { href } from "../shared/words.js";

const MOST_RECEIPTS = 4;

function statementOf(note) {
  try {
    return JSON.parse(note.split("\n")[1]) ?? {};
  } catch {
    return {};
  }
}

// The first, the first with rolls, and one for another commitment, which is proof even if the first is put back.
function addsTo(notes, { commitment, rollCount }) {
  const alike = notes.map(statementOf).filter((kept) => kept.commitment === commitment);
  return Boolean(commitment) && notes.length < MOST_RECEIPTS && !alike.some((kept) => kept.rollCount > 0 || !rollCount);
}

// Gives whether one was added.
export async function collectReceipt({ commitment, rolls = [] }) {
  const wanted = (statement) => state.kept && !state.forgotten && addsTo(state.kept.receipts ?? [], statement);
  if (!wanted({ commitment, rollCount: rolls.length })) return false;
  try {
    const response = await fetch(href("/fair/receipt", { match: matchId }), { cache: "no-store" });
    const note = await response.text();
    if (!response.ok || !wanted(statementOf(note))) return false;
    state.kept = { ...state.kept, receipts: [...(state.kept.receipts ?? []), note] };
    state.stored = store(matchId, state.kept);
    return true;
  } catch {
    return false; // the next look at the match asks again
  }
}
