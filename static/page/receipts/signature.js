// Tries receipts, against the keys that the site publishes or any others.
import { InvalidRecord } from "../../core/errors.js";
import { compareReceipt, openReceipt } from "../../core/receipt.js";
import { fetchText } from "../shared/fetch.js";
import { href, say } from "../shared/words.js";

let siteKeys;
let last = {};

// The text of /fair/keys, or null where the site does not answer.
export const fetchKeys = () => fetchText(href("/fair/keys")).catch(() => null);

// Gives the `receipt` and the `findings` that it adds to `result`, or a sentence on `why` it shows nothing.
// Then it is `refused`, unless it is this browser that cannot tell, and `foreign` if none of `keys` signed it.
export async function tryReceipt(note, keys, result) {
  try {
    const receipt = await openReceipt(note, keys);
    return { note, receipt, findings: compareReceipt(result, receipt) };
  } catch (error) {
    if (!(error instanceof InvalidRecord)) throw error;
    const reason = error.params.cause.reason.replace("receipt-", "");
    return { note, findings: [], why: say(`refusals.receipt-${reason}`), refused: reason !== "no-crypto", foreign: reason.endsWith("-key") };
  }
}

async function tryAll(notes, result) {
  const none = (why) => notes.map((note) => ({ note, findings: [], why }));
  if (!result) return none(say("refusals.receipt-no-crypto"));
  const withKeys = () => Promise.all(notes.map((note) => tryReceipt(note, siteKeys, result)));
  const tried = await withKeys();
  // The first time, and when the site has changed its key while the page was open.
  if (!tried.some(({ foreign }) => foreign)) return tried;
  siteKeys = await fetchKeys();
  return siteKeys === null ? none(say("receipts.not-loaded")) : withKeys();
}

// Gives what tryReceipt() gives for each note. The same question is answered only once.
export function tryWithSiteKeys(notes, result) {
  if (last.result !== result || last.notes !== String(notes)) last = { result, notes: String(notes), tried: tryAll(notes, result) };
  return last.tried;
}
