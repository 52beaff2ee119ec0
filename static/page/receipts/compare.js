// Adds what their receipts show to the match page's own copies.
import { tryReceipt } from "./signature.js";
import { withhold } from "../match/verdict-box.js";
import { href, say } from "../shared/words.js";

let keys;
let last = {};
let proof; // proof.js, once there is something to prove

async function tryAll(notes, result) {
  const none = (why) => notes.map((note) => ({ note, findings: [], why }));
  if (!result) return none(say("refusals.receipt-no-crypto"));
  withhold();
  const withKeys = () => Promise.all(notes.map((note) => tryReceipt(note, keys, result)));
  let tried = await withKeys();
  // The first time, and when the site has changed its key while the page was open.
  if (tried.some(({ foreign }) => foreign)) {
    const response = await fetch(href("/fair/keys"), { cache: "no-store" }).catch(() => null);
    if (!response?.ok) return none(say("receipts.not-loaded"));
    keys = await response.text();
    tried = await withKeys();
  }
  return tried;
}

// Gives each copy the receipts that are `signed` by the site and their findings, and why the others are `unchecked`.
export async function addReceipts(copies, result) {
  const notes = copies.flatMap((copy) => copy.notes ?? []);
  if (last.result !== result || last.notes !== String(notes)) last = { result, notes: String(notes), tried: tryAll(notes, result) };
  const all = await last.tried;
  if (all.some(({ findings }) => findings.length)) proof = await import("./proof.js");
  for (const copy of copies) {
    const tried = all.filter(({ note }) => copy.notes?.includes(note));
    copy.signed = tried.filter(({ receipt }) => receipt);
    copy.unchecked = [...new Set(tried.flatMap(({ why }) => why ?? []))];
    copy.findings = [...tried.flatMap(({ findings }) => findings), ...copy.findings];
    // A link whose receipt the site did not sign, or which holds nothing else that could be compared.
    copy.unusable = copy.source === "link" && tried.some(({ refused, why }) => refused || (why && !copy.own.commitment));
  }
}

export const drawReceipts = (copies) => proof?.drawProof(copies.flatMap((copy) => copy.signed));
