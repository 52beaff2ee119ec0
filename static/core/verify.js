// Reads a record, judges it, and compares it with the player's own copy.
import { withFindings } from "./findings.js";
import { judge } from "./verdict.js";
import { compareOwn } from "./own.js";
import { readOwn } from "./own-reader.js";
import { readRecord } from "./reader.js";
import { schemeOf } from "./schemes/index.js";

// An own copy's receipt needs the site's verifier `keys`.
export async function verify(value, ownValue, keys) {
  const [record, own] = [await readRecord(value), readOwn(ownValue)];
  const judged = await judge(record);
  let result = withFindings(judged, compareOwn(record, own, judged.findings));
  if (own.receipt) {
    const { compareReceipt, openReceipt } = await import("./receipt.js");
    result = withFindings(result, compareReceipt(result, await openReceipt(own.receipt, keys)));
  }
  const rollsCovered = schemeOf(record).rollsCovered?.(result, [own]);
  return rollsCovered ? { ...result, own: { rollsCovered } } : result;
}
