// The evidence file judges its own record whenever it is opened, and says what it finds, whatever the file said.
import { InvalidRecord } from "../core/errors.js";
import { withFindings } from "../core/findings.js";
import { checkPage } from "./match/crosscheck.js";
import { drawFinder } from "./match/finder.js";
import { paginate } from "./match/paging.js";
import { showVerdict } from "./match/verdict-box.js";
import { checkSignatures, drawSignatures, withFileCopy } from "./receipts/file.js";
import { checkItem, checksOf } from "./shared/checklist.js";
import { drawClaim } from "./shared/claim.js";
import { byId, element, enableCopying, fill } from "./shared/dom.js";
import { contradicts, listItems, problemsIn, sayFinding, sayRefusal, sentencesFor } from "./shared/findings.js";
import { say } from "./shared/words.js";

// Says whether the file is signed, whatever its own text claims, and gives what checkSignatures() finds.
async function checkSigned({ result, disagreements }) {
  const place = byId("receipts");
  if (!byId("proof")) fill(place, element("p", { class: "fine" }, say("receipts.file.unsigned")));
  if (!byId("proof") || !result) return {};
  const signed = await checkSignatures(byId("proof").textContent, JSON.parse(byId("record").textContent), result);
  if (signed.edited) disagreements.unshift(signed.edited);
  const covered = element("p", { class: "fine", id: "covered" }, say("receipts.file.covered"));
  fill(place, signed.receipt ? [drawSignatures(signed, false), covered] : element("p", {}, signed.edited ?? signed.unchecked));
  const uncovered = signed.receipt ? document.querySelectorAll("#origin, #luck > h2, #ledger-note") : [];
  for (const part of uncovered) part.after(element("p", { class: "fine uncovered" }, say("receipts.file.not-covered")));
  return signed;
}

// All that the file holds, as one result. `unread` has a sentence for each part that could not be used.
function know(result, { receipt, findings: contradictions = [], unread = [], passedOver, unchecked }) {
  const known = { ...result, own: {}, unread: passedOver ? [unchecked] : unread };
  try {
    const { result: compared, own } = withFileCopy(result, byId("copy")?.textContent);
    Object.assign(known, compared, { own });
  } catch (error) {
    if (!(error instanceof InvalidRecord)) throw error;
    known.badCopy = true;
    known.unread = [...known.unread, sayRefusal(error.params)];
  }
  // The record's own receipt agrees with it, and shows nothing more.
  return { ...withFindings(known, contradictions), own: { ...known.own, receipt: contradictions.length && receipt } };
}

// What the verdict's box says, as showVerdict() takes it.
function headlineOf(known) {
  const { verdict, findings, unread, badCopy } = known;
  const lines = [...new Set(problemsIn(findings).map(sayFinding))];
  // The saved list has links to the rolls, and stays for as long as it is right.
  const saved = [...document.querySelectorAll("#findings > li")].map((item) => item.textContent);
  const same = saved.length === Math.min(lines.length, 6) && lines.slice(0, 5).every((line, at) => saved[at].startsWith(line));
  if (!same) byId("findings")?.remove();
  const items = listItems([...(same ? [] : lines), ...unread]);
  if (unread.length && verdict !== "failed" && verdict !== "differs") {
    const sentences = badCopy ? [say("match.bad-copy"), say("match.bad-copy-why")] : [say("receipts.unusable"), say("receipts.unusable-why")];
    return { items, tone: "error", sentences, unable: say("match.bad-copy-status") };
  }
  if (verdict === "verified" && byId("verdict").dataset.served === "incomplete" && byId("ledger-note")) {
    return { sentences: [say("match.audit-failed"), say("match.audit-failed-why")] };
  }
  const [headline, reason] = sentencesFor(known);
  return { verdict, items, tone: verdict, sentences: [headline, contradicts(known) ? say("receipts.file.only-if") : reason] };
}

async function start() {
  const checked = await checkPage();
  const signed = await checkSigned(checked);
  const known = checked.result && know(checked.result, signed);
  // Anyone can edit a file, so its own word is not enough for green.
  const { tone } = byId("verdict").dataset;
  const shown = known ? headlineOf(known) : { tone: tone === "verified" ? "unconfirmed" : tone };
  showVerdict(checked, { ...shown, disputed: [say("match.file-disagrees"), say("match.file-disagrees-why")] });
  if (byId("own-summary")) drawClaim(known || { unread: [] }, known && !checked.disagreements.length);
  if (known) for (const list of document.querySelectorAll(".checks")) fill(list, checksOf(known, known.own).map((check) => checkItem(check)));
  if (!checked.record) return;
  if (byId("pager")) paginate(checked.result ?? { record: checked.record, computed: {}, findings: [] });
  const form = byId("finder");
  form?.removeAttribute("hidden");
  form?.addEventListener("change", () => {
    drawFinder(checked.record, Object.fromEntries([...form.elements].map(({ id, value }) => [id, value])));
  });
}

enableCopying();
start();
