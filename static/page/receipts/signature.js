// Tries a receipt, for any page.
import { InvalidRecord } from "../../core/errors.js";
import { compareReceipt, openReceipt } from "../../core/receipt.js";
import { say } from "../shared/words.js";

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
