// The evidence file judges its own record whenever it is opened, and says what it finds, whatever the file said.
import { checkPage } from "./crosscheck.js";
import { byId, enableCopying } from "./dom.js";
import { drawFinder } from "./finder.js";
import { listItems, problemsIn, sayFinding, sentencesFor } from "./findings.js";
import { turnPages } from "./paging.js";
import { showVerdict } from "./verdictbox.js";
import { say } from "./words.js";

function fromTheRecord(result) {
  const disputed = [say("match.file-disagrees"), say("match.file-disagrees-why")];
  if (!result) return { disputed };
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

async function start() {
  const checked = await checkPage();
  showVerdict(checked, fromTheRecord(checked.result));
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
