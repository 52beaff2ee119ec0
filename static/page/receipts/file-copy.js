// Compares an evidence file's record with the own copy that a player saved in it. See fairpage/receipts/proof.py.
import { refuse } from "../../core/errors.js";
import { verdictOf } from "../../core/findings.js";
import { readFragment } from "../../core/fragment.js";
import { refuseReceipt } from "../../core/note.js";
import { compareOwn } from "../../core/own.js";
import { schemeOf } from "../../core/schemes/index.js";

function fragmentIn(block) {
  try {
    return JSON.parse(block).trim();
  } catch {
    return refuse("in-own-copy", null, { cause: { reason: "unknown-part", part: block.slice(0, 40) } });
  }
}

// Gives the `result` with the copy's findings and the rolls that it has `covered`, the `own` copy, and its `fragment`.
// Refuses one that cannot be read.
export function withFileCopy(result, block = '""') {
  const fragment = fragmentIn(block);
  const { copies, unread: [unread] } = readFragment(fragment);
  const own = Object.assign({}, ...copies.map((copy) => copy.own));
  if (unread) refuse(unread.reason, null, unread);
  if (own.receipt) refuseReceipt("receipt-no-key"); // a receipt counts only beside a signed record
  const findings = [...result.findings, ...copies.flatMap((copy) => compareOwn(result.record, copy.own, result.findings))];
  const covered = schemeOf(result.record).rollsCovered?.(result, copies.map((copy) => copy.own));
  return { result: { ...result, findings, covered, verdict: verdictOf(findings, result.record.status) }, own, fragment };
}
