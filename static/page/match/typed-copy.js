// The form for a copy that the player noted down.
import { readOwn } from "../../core/own-reader.js";
import { playerSeeds, trim } from "../../core/record.js";
import { byId } from "../shared/dom.js";
import { normalized, withoutInvisible } from "../shared/text.js";
import { state, update } from "./state.js";
import { say } from "../shared/words.js";

const FIELDS = { commitment: byId("own-commitment"), clientSeed: byId("own-seed") };

// Whether the fields say something else than the typed copy.
export const isEdited = () => JSON.stringify(state.draft) !== JSON.stringify(state.typed?.draft);

export function drawTyping() {
  for (const [name, input] of Object.entries(FIELDS)) {
    if (!state.draft || input.value === state.draft[name]) continue;
    input.value = state.draft[name];
    byId("typing").open ||= isEdited() || state.typed.source === "link";
  }
  byId("typed-error").textContent = (state.refused && readDraft(state.draft).refusal) || "";
}

// Gives the `own` copy in what was typed, which is null for empty fields, or the `refusal` that says why it is none.
function readDraft({ commitment: written, clientSeed }) {
  const commitment = normalized(written).replace(/\s/g, "").replace(/^0x/i, "");
  const [letter] = commitment.match(/[^0-9a-f]/iu) ?? [];
  if (letter) return { refusal: say("match.not-a-digit", { letter }) };
  if (commitment && commitment.length !== 64) return { refusal: say("match.cut-commitment", { count: commitment.length }) };
  // A seed counts as written, unless only the invisible marks that came along with copying keep it from fitting.
  const [bare, record] = [trim(withoutInvisible(clientSeed)), state.checked?.record];
  const fits = record && [record.clientSeed, ...playerSeeds(record)].includes(bare);
  try {
    const own = readOwn({ commitment, clientSeed: fits ? bare : trim(clientSeed) });
    return { own: Object.keys(own).length ? own : null };
  } catch {
    return { refusal: say("match.bad-copy") };
  }
}

export async function submitDraft() {
  const draft = { commitment: FIELDS.commitment.value, clientSeed: FIELDS.clientSeed.value };
  const { own, refusal } = readDraft(draft);
  await update(refusal ? { draft, refused: true } : { draft, refused: false, typed: own && { own, draft, source: "typed" } });
  const answer = refusal ? byId("typed-error") : document.querySelector("[data-source=typed]");
  answer?.scrollIntoView({ block: "nearest" });
}
