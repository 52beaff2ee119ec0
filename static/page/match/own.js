// Draws the match page from all that is known, wherever there is more to know than a record that adds up.
import { addComparisons, schemeOf } from "../../core/schemes/index.js";
import { drawClaim } from "../shared/claim.js";
import { byId, element } from "../shared/dom.js";
import { formatTime, href, say } from "../shared/words.js";
import { storedKeys } from "../remembered/keys.js";
import { addressOf, readAddress, withoutTyped, writeAddress } from "./address.js";
import { drawCopies, drawSending } from "./copies.js";
import { know, problemsOf } from "./knowledge.js";
import { matchId, state } from "./state.js";
import { drawTyping, isEdited, submitDraft } from "./typed-copy.js";
import { showUnconfirmed, showVerdict } from "./verdict-box.js";

const unproven = byId("own-summary").textContent;
const receiptCheck = element("li", { id: "receipt-check" });

// These modules are loaded when there is first a use for them.
let memory;
let wording;
let proof;

let known;
let turns = 0;

export const compareDraft = submitDraft;
export const rewriteLinks = () => known && writeAddress(known);

const tryReceipts = async (notes, result) => (await import("../receipts/signature.js")).tryWithSiteKeys(notes, result);

export async function drawOwn() {
  const { record, result, disagreements } = state.checked;
  const turn = ++turns;
  readAddress();
  drawTyping();
  if (!record) return showVerdict(state.checked);
  const waiting = setTimeout(showUnconfirmed); // nothing stays green while a script or the keys are awaited
  await addComparisons(schemeOf(record));
  if (record.status === "playing" || state.forgotten || storedKeys(matchId).length) memory ??= await import("../remembered/sync.js");
  const { readable = true, remembered } = memory?.recall(state.checked) ?? {};
  const typed = state.typed && { ...state.typed, edited: isEdited() };
  const given = { link: typed ? withoutTyped(state.link) : state.link, typed, remembered, receipt: state.signed?.receipt };
  const now = await know(state.checked, given, tryReceipts);

  const unchecked = now.copies.some((copy) => copy.receipts.some(({ why }) => why));
  const remarkable = now.limited || disagreements.length || now.unread.length || unchecked || now.copies.some((copy) => copy.findings.length);
  if (remarkable) wording ??= await import("../shared/findings.js");
  if (now.contradicted) proof ??= await import("../receipts/proof.js");
  clearTimeout(waiting);
  if (turn !== turns) return;
  known = now;

  const gone = state.lastLook === "gone" && !["failed", "differs"].includes(known.verdict);
  const vanished = gone && { tone: "incomplete", sentences: [say("match.gone"), say("match.gone-why")] };
  showVerdict(state.checked, { ...(remarkable && headlineOf(known)), ...vanished });
  const confirmed = Boolean(result) && !disagreements.length;
  const summary = summaryOf(known, readable, confirmed);
  if (schemeOf(record).reveals) byId("own-summary").textContent = summary;
  else drawClaim(known, confirmed, summary !== unproven && summary);
  drawChecks(known);
  drawCopies(known);
  drawSending(known, addressOf(known));
  byId("demo-desk")?.setAttribute("href", `${href("/fair/support", { message: addressOf(known) })}#result`);
  proof?.drawProof(known, addressOf(known));
  if (known.fragment && known.verdict !== result?.verdict) divertEvidenceLinks();
  writeAddress(known);
  // The site may put another record in this one's place, or none, before the player has saved it.
  if (known.verdict !== "verified" && byId("receipts").hasAttribute("data-signs")) (await import("../receipts/collect.js")).collectSigned();
}

// What the verdict's box says in place of the server, as showVerdict() takes it.
function headlineOf({ record, copies, unread, findings, verdict: judged, limited }) {
  const { listItems, problemsIn, sayFinding, sayRefusal, sentencesFor } = wording;
  const [served, { result }] = [byId("server-verdict").dataset.verdict, state.checked];
  // Comparing a copy needs no cryptography, so a difference shows even where the rest cannot run.
  const verdict = result || judged === "differs" ? judged : undefined;
  const unserved = result && result.verdict !== served ? problemsIn(result.findings) : [];
  const found = [...unserved, ...problemsIn(copies.flatMap(problemsOf))];
  const unchecked = copies.flatMap((copy) => copy.receipts.flatMap(({ why }) => why ?? []));
  const items = listItems([...new Set([...found.map(sayFinding), ...unread.map(sayRefusal), ...unchecked])]);
  const sentences = sentencesFor({ verdict: judged, findings, record });
  const error = (headline, reason) => ({ items, tone: "error", sentences: [headline, reason], unable: say("match.bad-copy-status") });
  const linked = copies.filter(({ source }) => source === "link");
  if (served === "failed") return { verdict, items };
  if (verdict === "failed" || verdict === "differs") return { verdict, items, tone: verdict, sentences };
  if (unread.length) return error(say(linked.length ? "match.bad-part" : "match.bad-copy"), say("match.bad-copy-why"));
  // A link whose receipt the site did not sign, or which holds nothing else that could be compared.
  if (linked.some(({ own, receipts }) => receipts.some(({ refused, why }) => refused || (why && !own.commitment)))) {
    return error(say("receipts.unusable"), say("receipts.unusable-why"));
  }
  if (verdict && verdict !== served) return { verdict, items, tone: verdict, sentences };
  return { verdict, items, sentences: limited && verdict && byId("verdict").dataset.served === "verified" && sentences };
}

// One sentence on what the copies show. `confirmed` is whether the browser could check the record, and agrees with the page.
function summaryOf({ record, copies, findings, verdict, contradicted, limited }, readable, confirmed) {
  const remembered = copies.find((copy) => copy.seenAt);
  const committed = copies.find((copy) => copy.own.commitment && !copy.growing);
  const unused = findings.find(({ code }) => code === "own-seed-unused");
  if (contradicted) return say("checks.receipt.no");
  if (copies.some((copy) => problemsOf(copy).length)) return say("match.copy-differs");
  if (!readable) return say("match.memory-unreadable");
  const { reveals } = schemeOf(record);
  if (record.status === "playing" && remembered && reveals) return say(state.stored ? "match.remembering" : "match.not-remembering");
  if (unused) return wording.sayFinding(unused);
  if (committed && limited) return say("match.may-be-chosen");
  if (remembered && confirmed && verdict === "verified" && reveals) {
    const claim = remembered.allSeenAt ? (remembered.record.rolls.length ? "dice" : "mines") : "partly";
    return say(`match.claims.${claim}`, { time: formatTime(remembered.allSeenAt || remembered.seenAt) });
  }
  return committed ? say(`match.copy-agrees.${committed.source}`) : unproven;
}

// The checks that the server cannot make. What failed comes first.
function drawChecks({ copies, findings, contradicted }) {
  const cameFirst = byId("came-first");
  const [list, failed] = [cameFirst.parentNode, findings.some(({ code }) => code === "own-commitment")];
  const earlier = copies.filter((copy) => !copy.growing);
  const outcome = failed ? "no" : earlier.some((copy) => copy.own.commitment) ? "yes" : "absent";
  cameFirst.dataset.check = outcome === "absent" ? "open" : outcome;
  cameFirst.textContent = say(`checks.commitment-first.${outcome}`);
  list[failed ? "prepend" : "append"](cameFirst);

  receiptCheck.dataset.check = contradicted ? "no" : "yes";
  receiptCheck.textContent = say(contradicted ? "checks.receipt.no" : "checks.receipt.yes");
  if (contradicted) list.prepend(receiptCheck);
  else if (earlier.some((copy) => copy.receipts.some(({ receipt }) => receipt))) list.append(receiptCheck);
  else receiptCheck.remove();
}

// A link that is copied, or opened in another tab, would get the server's own file. It leads to this page instead.
function divertEvidenceLinks() {
  for (const link of document.querySelectorAll("a[href*='/fair/evidence?']")) link.href = href("/fair", { match: matchId, for: "evidence" });
}

// The server's own file would hold its record of the moment, and nothing of what this browser knows.
addEventListener("click", async (event) => {
  const control = event.target.closest("#save-proof, a[href*='/fair/evidence?'], a[href*='&for=evidence']");
  if (!known || !control) return;
  event.preventDefault();
  byId("not-saved")?.remove();
  try {
    const { saveFile } = await import("../receipts/save.js");
    await saveFile(known);
  } catch {
    control.parentNode.after(element("p", { id: "not-saved", class: "error", role: "alert" }, say("receipts.not-saved")));
  }
});
