// Tries receipts against the keys that the site publishes.
import { href, say } from "../shared/words.js";
import { tryReceipt } from "./signature.js";

let keys;
let last = {};

// The text of /fair/keys, or null where the site does not answer.
export async function fetchKeys() {
  const response = await fetch(href("/fair/keys"), { cache: "no-store" }).catch(() => null);
  return response?.ok ? response.text() : null;
}

async function tryAll(notes, result) {
  const none = (why) => notes.map((note) => ({ note, findings: [], why }));
  if (!result) return none(say("refusals.receipt-no-crypto"));
  const withKeys = () => Promise.all(notes.map((note) => tryReceipt(note, keys, result)));
  const tried = await withKeys();
  // The first time, and when the site has changed its key while the page was open.
  if (!tried.some(({ foreign }) => foreign)) return tried;
  keys = (await fetchKeys()) ?? undefined;
  return keys === undefined ? none(say("receipts.not-loaded")) : withKeys();
}

// Gives what tryReceipt() gives for each note. The same question is answered only once.
export function tryWithSiteKeys(notes, result) {
  if (last.result !== result || last.notes !== String(notes)) last = { result, notes: String(notes), tried: tryAll(notes, result) };
  return last.tried;
}
