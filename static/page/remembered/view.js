// Shows what this browser and its link hold of a match that the site does not show.
import { readFragment } from "../../core/fragment.js";
import { openReceipt } from "../../core/receipt.js";
import { fetchKeys } from "../receipts/signature.js";
import { timeOf } from "../receipts/statements.js";
import { byId, definition, element, fill, visible } from "../shared/dom.js";
import { withCopies } from "../shared/fragment.js";
import { formatTime, say } from "../shared/words.js";
import { storedKeys } from "./keys.js";
import { load } from "./store.js";

const row = (label, value) => value && definition(label, visible(value));
const card = (source, ...children) => element("div", { class: "own-copy", "data-source": source, "data-tone": "incomplete" }, children);
const seedRows = ({ commitment, clientSeed }) => [row(say("match.parts.commitment"), commitment), row(say("match.parts.client-seed"), clientSeed)];

function rememberedCard(kept) {
  const rolls = row(say("match.parts.rolls", { count: kept.rolls.length }), kept.rolls.map((roll) => roll.slice(2).join("")).join(" "));
  return card(
    "remembered",
    element("p", {}, say("match.still-kept")),
    element("p", { class: "fine" }, say("match.origins.remembered", { time: formatTime(kept.seenAt) })),
    element("dl", { class: "pair" }, seedRows(kept), rolls),
  );
}

const receiptCard = (receipt) =>
  card("receipt", element("p", {}, say("receipts.for-this-match", { time: timeOf(receipt) })), element("dl", { class: "pair" }, seedRows(receipt)));

// Gives the receipts that the site signed for this match, and a sentence for each of the others.
async function openAll(notes, matchId) {
  const keys = notes.length ? await fetchKeys() : "";
  if (keys === null) return [[], [say("receipts.not-loaded")]];
  const opened = await Promise.all(notes.map((note) => openReceipt(note, keys).catch((error) => error)));
  const signed = opened.filter((receipt) => receipt.matchId === matchId);
  const reasons = opened.filter((one) => !signed.includes(one)).map(({ params }) => params?.cause.reason.replace("receipt-", "") ?? "other-match");
  return [signed, [...new Set(reasons)].map((reason) => say(`refusals.receipt-${reason}`))];
}

// `link` holds the copies in the address. The remembered receipts are added there, so that whoever gets it sees them too.
export async function drawKept(matchId, link) {
  let [kept, keptCard] = [];
  try {
    kept = load(matchId);
    keptCard = kept && rememberedCard(kept);
  } catch {
    keptCard = storedKeys(matchId).length > 0 && card("remembered", element("p", {}, say("match.memory-unreadable")));
  }
  const fragment = withCopies(link, (kept?.receipts ?? []).map((receipt) => ({ receipt })));
  const [signed, refusals] = await openAll(readFragment(fragment).copies.flatMap(({ own }) => own.receipt ?? []), matchId);
  // Of receipts for one commitment, the last says most.
  const statements = [...new Map(signed.map((receipt) => [receipt.commitment, receipt])).values()];
  fill(byId("copies"), statements.map(receiptCard), keptCard, refusals.map((text) => element("p", {}, text)));
  if (!(kept || signed.length) || !document.querySelector("[data-error=match-not-found]")) return;
  if (fragment !== link) history.replaceState(null, "", `#${fragment}`);
  fill(byId("advice"), say("match.send-address"));
  if (document.querySelector(".verdict").dataset.tone === "failed") return; // the audit's finding says more
  document.querySelector(".verdict").dataset.tone = "incomplete";
  fill(document.querySelector(".headline"), say("match.gone"));
  fill(document.querySelector(".headline").nextElementSibling, say("match.gone-why"));
}
