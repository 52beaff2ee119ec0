// The evidence file judges its own record whenever it is opened, and says what it finds, whatever the file said.
import { checkPage } from "./match/crosscheck.js";
import { byId, element, enableCopying, fill } from "./shared/dom.js";
import { drawFinder } from "./match/finder.js";
import { listItems, problemsIn, sayFinding, sentencesFor } from "./shared/findings.js";
import { turnPages } from "./match/paging.js";
import { checkSignatures, drawSignatures } from "./receipts/file.js";
import { showVerdict } from "./match/verdict-box.js";
import { say } from "./shared/words.js";

function fromTheRecord(result) {
  const disputed = [say("match.file-disagrees"), say("match.file-disagrees-why")];
  // Anyone can edit a file, so its own word is not enough for green.
  if (!result) return { disputed, ...(byId("verdict").dataset.served === "verified" && { tone: "unconfirmed" }) };
  if (result.verdict === "verified" && byId("verdict").dataset.served === "incomplete" && byId("ledger-note")) {
    return { disputed, sentences: [say("match.held"), say("match.held-why")] };
  }
  // The saved list has links to the rolls, and stays for as long as it is the record's.
  const problems = problemsIn(result.findings).map(sayFinding);
  const saved = [...document.querySelectorAll("#findings > li")].map((item) => item.textContent);
  const same = saved.length === Math.min(problems.length, 6) && problems.slice(0, 5).every((line, at) => saved[at].startsWith(line));
  if (!same) byId("findings")?.remove();
  return { disputed, tone: result.verdict, sentences: sentencesFor(result), items: same ? [] : listItems(problems) };
}

// The script says whether the file is signed, whatever the file's own text claims.
async function checkSigned({ record, result, disagreements }) {
  const place = byId("receipts");
  if (!byId("proof")) fill(place, element("p", { class: "fine" }, say("receipts.file.unsigned")));
  if (!byId("proof") || !record) return null;
  const signed = await checkSignatures(byId("proof").textContent, JSON.parse(byId("record").textContent), result);
  if (signed.edited) disagreements.unshift(signed.edited);
  fill(place, signed.receipt ? drawSignatures(signed, false) : element("p", {}, signed.edited ?? signed.unchecked));
  return signed;
}

// What the receipts that a player added have the verdict's box say.
function withSigned(said, result, { findings = [], unread = [], passedOver, unchecked }) {
  const items = [...(said.items ?? []), ...listItems(passedOver ? [unchecked] : [...findings.map(sayFinding), ...unread])];
  if (result?.verdict === "failed") return { ...said, items };
  if (findings.length) {
    const [headline] = sentencesFor({ ...result, findings });
    return { ...said, items, verdict: "failed", tone: "failed", sentences: [headline, say("receipts.file.only-if")] };
  }
  if (!passedOver && !unread.length) return said;
  return { ...said, items, tone: "error", sentences: [say("receipts.unusable"), say("receipts.unusable-why")], unable: say("match.bad-copy-status") };
}

async function start() {
  const checked = await checkPage();
  const signed = await checkSigned(checked);
  const said = fromTheRecord(checked.result);
  showVerdict(checked, signed ? withSigned(said, checked.result, signed) : said);
  if (!checked.record) return;
  if (byId("pager")) turnPages(checked.result ?? { record: checked.record, computed: {}, findings: [] });
  const form = byId("finder");
  form?.removeAttribute("hidden");
  form?.addEventListener("change", () => {
    drawFinder(checked.record, Object.fromEntries([...form.elements].map(({ id, value }) => [id, value])));
  });
}

enableCopying();
start();
