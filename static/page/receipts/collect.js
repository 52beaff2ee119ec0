// Gets the site's signature on the record that the page shows, while the site still serves that record.
import { readRecord } from "../../core/reader.js";
import { commit, utf8 } from "../../core/schemes/sha256.js";
import { fetchText, isShown } from "../shared/fetch.js";
import { matchId, state, update } from "../match/state.js";
import { href } from "../shared/words.js";

let asked; // the record for which the site was last asked, and the answer to come

async function fetchSigned(shown) {
  const [text, receipt] = await Promise.all(["/fair/record", "/fair/receipt"].map((path) => fetchText(href(path, { match: matchId }))));
  const record = JSON.parse(text);
  const same = isShown(await readRecord(record), shown);
  // Without WebCrypto the hash cannot be compared here. The file checks it when it is opened.
  if (!same || (crypto.subtle && !receipt.includes(await commit(utf8(text))))) throw new Error("the record has changed");
  await update({ signed: { of: shown, record, receipt } });
}

// Sets `state.signed`, if the site signs the record as it is shown. After a failure the next call asks again.
export function collectSigned() {
  const { record } = state.checked;
  if (asked?.record !== record) asked = { record, done: fetchSigned(record).catch(() => (asked = null)) };
  return asked.done;
}
