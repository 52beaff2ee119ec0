// Saves an evidence file of what this browser knows: the record as it was seen, the copies and the receipts.
import { fetchText } from "../shared/fetch.js";
import { matchId, state } from "../match/state.js";
import { byId, element, fill } from "../shared/dom.js";
import { href } from "../shared/words.js";
import { collectSigned } from "./collect.js";

const MOST_RECEIPTS = 8;
const RECEIPT_PART = /^(amp;)*receipt(\.\d+)?=/i;

const asData = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");

// Rejects where the site does not answer, or where a proof would lack its signature.
export async function saveFile({ record, fragment, contradicted }) {
  if (byId("receipts").hasAttribute("data-signs")) await collectSigned();
  const { record: seen = record, receipt } = state.signed?.of === record ? state.signed : {};
  // The site gets back only what it served itself. The copies are put in here.
  const body = JSON.stringify({ record: seen, receipt });
  const html = await fetchText(href("/fair/evidence"), { method: "POST", headers: { "Content-Type": "application/json" }, body });
  const [start, end] = [html.indexOf("<main"), html.indexOf("</main>") + "</main>".length];
  const main = new DOMParser().parseFromString(html.slice(start, end), "text/html").querySelector("main");

  const [parts, proof] = [fragment.split("&"), main.querySelector("#proof")];
  const notes = [...new URLSearchParams(parts.filter((part) => RECEIPT_PART.test(part)).join("&")).values()];
  const kept = [...new Set([contradicted?.note, ...notes])].filter((note) => note && note !== receipt).slice(0, MOST_RECEIPTS);
  const copy = parts.filter((part) => !RECEIPT_PART.test(part)).join("&");
  if (proof) proof.textContent = asData({ ...JSON.parse(proof.textContent), kept });
  else if (contradicted) throw new Error("the record is not signed");
  if (copy) main.append(element("script", { type: "application/json", id: "copy" }, asData(copy)));
  if (fragment) linkWithCopies(main.querySelector("#origin"), fragment);
  if (byId("verdict").dataset.tone !== byId("verdict").dataset.served) sayAsThePageDoes(main);

  const file = new Blob([html.slice(0, start), main.outerHTML, html.slice(end)], { type: "text/html" });
  const name = `fair-dice-${contradicted ? "proof-" : ""}${matchId.replace(/[^\w-]/g, "_").slice(0, 80)}.html`;
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

// The address that the file names must show what the file does. Its fragment is too long to be written out.
function linkWithCopies(origin, fragment) {
  const [before, address, after] = origin.textContent.split(/(https?:[!-~]+\?match=[\w%.~-]+)/);
  if (address) fill(origin, before, element("a", { href: `${address}#${fragment}` }, `${address}#…`), after);
}

// For wherever no script runs, as in a mail program's preview.
function sayAsThePageDoes(main) {
  const inFile = (selector) => main.querySelector(selector);
  inFile("#verdict").dataset.tone = byId("verdict").dataset.tone;
  for (const id of ["#headline", "#reason", "#server-verdict"]) inFile(id).textContent = document.querySelector(id).textContent;
  for (const list of ["#browser-findings", ".checks"]) inFile(list).replaceWith(document.querySelector(list).cloneNode(true));
  const statements = document.querySelector("#receipts:not([hidden]) .statements");
  if (statements) inFile("#receipts").prepend(statements.cloneNode(true));
}
