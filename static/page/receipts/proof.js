// Shows a contradiction on the match page, and offers the link and the file that prove it.
import { copyButton } from "../match/copies.js";
import { byId, element, enableCopying, fill } from "../shared/dom.js";
import { matchId } from "../match/state.js";
import { contradictedAmong, drawStatements } from "./statements.js";
import { href, say } from "../shared/words.js";

const PROOF_BLOCK = /(<script type="application\/json" id="proof">)([^<]*)/;
let shown; // the contradicted receipt

export function drawProof(tried) {
  const contradicted = contradictedAmong(tried);
  if (JSON.stringify(contradicted) === JSON.stringify(shown)) return;
  shown = contradicted;
  byId("receipts").hidden = !shown;
  if (!shown) return;
  const link = `${location.origin}${href("/fair", { match: matchId })}#${new URLSearchParams({ receipt: shown.note })}`;
  const save = element("button", { type: "button", id: "save-proof" }, say("receipts.save"));
  save.addEventListener("click", saveProof);
  fill(
    byId("receipts"),
    drawStatements(shown),
    element("p", {}, say("receipts.send")),
    element("p", { class: "value", id: "proof-link" }, element("code", {}, link), copyButton()),
    element("p", {}, save),
    element("p", { id: "not-saved", class: "error", role: "alert" }),
  );
  enableCopying(byId("receipts"));
}

// The site's signed evidence file for the record as it is now, with the earlier receipt put in.
async function saveProof() {
  try {
    const kept = [shown.note];
    const html = await (await fetch(href("/fair/evidence", { match: matchId }), { cache: "no-store" })).text();
    const [block, tag, json] = html.match(PROOF_BLOCK);
    const proof = JSON.stringify({ ...JSON.parse(json), kept }).replaceAll("<", "\\u003c");
    // Where no script runs, as in a mail program's preview, the file must not open green.
    const file = html.replace(block, () => tag + proof).replace('id="verdict" data-tone="verified"', 'id="verdict" data-tone="unconfirmed"');
    const address = URL.createObjectURL(new Blob([file], { type: "text/html" }));
    element("a", { href: address, download: `fair-dice-proof-${matchId.replace(/[^\w-]/g, "_").slice(0, 80)}.html` }).click();
    fill(byId("not-saved"));
  } catch {
    fill(byId("not-saved"), say("receipts.not-saved")).scrollIntoView({ block: "nearest" });
  }
}

// By itself the evidence file would add up, and show nothing of this.
addEventListener("click", (event) => {
  if (!shown || !event.target.closest("a")?.pathname.endsWith("/fair/evidence")) return;
  event.preventDefault();
  saveProof();
});
