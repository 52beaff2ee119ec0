// Reads a record, judges it, and compares it with the player's own copy.
import { verdictOf } from "./findings.js";
import { judge } from "./judge.js";
import { compareOwn } from "./own.js";
import { readOwn } from "./own-reader.js";
import { readRecord } from "./reader.js";
import { schemeOf } from "./schemes/index.js";

// An own copy's receipt needs the site's verifier `keys`.
export async function verify(value, ownValue, keys) {
  const [record, own] = [await readRecord(value), readOwn(ownValue)];
  const { findings, computed } = await judge(record);
  findings.push(...compareOwn(record, own, findings));
  if (own.receipt) {
    const { compareReceipt, openReceipt } = await import("./receipt.js");
    findings.push(...compareReceipt({ record, computed, findings }, await openReceipt(own.receipt, keys)));
  }
  const rollsCovered = schemeOf(record).rollsCovered?.({ record, computed, findings }, [own]);
  return { verdict: verdictOf(findings, record.status), findings, computed, record, ...(rollsCovered && { own: { rollsCovered } }) };
}
