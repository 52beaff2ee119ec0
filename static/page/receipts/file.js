// The own copy and the signatures in an evidence file, for the file itself and for the check form.
// fairpage/receipts/evidence_file.py reads the same.
import { refuseCopy } from "../../core/errors.js";
import { withFindings } from "../../core/findings.js";
import { readFragment } from "../../core/fragment.js";
import { refuseReceipt } from "../../core/note.js";
import { compareOwn } from "../../core/own.js";
import { parsedOrNull } from "../../core/record.js";
import { schemeOf } from "../../core/schemes/index.js";
import { commit, utf8 } from "../../core/schemes/sha256.js";
import { contradictedAmong } from "../match/knowledge.js";
import { element } from "../shared/dom.js";
import { tryReceipt } from "./signature.js";
import { drawStatements, timeOf } from "./statements.js";
import { say } from "../shared/words.js";

const MOST_RECEIPTS = 8;

// As /fair/record writes it: with no spaces, and in ASCII.
const asServed = (value) =>
  JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

// Gives the `result` with the copy's findings and the rolls that it has `covered`, the `own` copy, and its `fragment`.
// Refuses one that cannot be read.
export function withFileCopy(result, block = '""') {
  const fragment = parsedOrNull(block)?.trim?.() ?? refuseCopy({ reason: "unknown-part", part: block.slice(0, 40) });
  const { copies, unread: [unread] } = readFragment(fragment);
  const parts = copies.map((copy) => copy.own);
  const own = Object.assign({}, ...parts);
  if (unread) refuseCopy(unread.cause);
  if (own.receipt) refuseReceipt("receipt-no-key"); // a receipt counts only beside a signed record
  const compared = withFindings(result, parts.flatMap((part) => compareOwn(result.record, part, result.findings)));
  return { result: { ...compared, covered: schemeOf(result.record).rollsCovered?.(result, parts) }, own, fragment };
}

function readProof(text) {
  try {
    const { key, keys = [], receipt, kept = [] } = JSON.parse(text);
    return kept.length <= MOST_RECEIPTS && [key, receipt, ...kept].every((part) => typeof part === "string") && { keys: [key, ...keys], receipt, kept };
  } catch {
    return null;
  }
}

// `value` is the record as the file has it, and `result` its verdict. Without the site's `keys`, the file's own are tried.
// Gives the sentence that says how it is `edited` or why it is `unchecked`. Or else the record's `receipt`, the
// `findings` of the receipts that a player added, and a sentence for each of those that is `unread`, and all the `notes`.
export async function checkSignatures(proofText, value, result, keys) {
  const proof = readProof(proofText);
  if (!proof) return { edited: say("receipts.file.edited") };
  const tried = await Promise.all([proof.receipt, ...proof.kept].map((note) => tryReceipt(note, keys ?? proof.keys, result)));
  const [{ receipt, why, refused, foreign }, ...kept] = tried;
  if ((foreign && keys !== undefined) || (why && !refused)) return { unchecked: why, passedOver: kept.length > 0 };
  // Anyone could put an invented record beside a real receipt, so the record needs its own signature.
  if (receipt?.recordSha256 !== (await commit(utf8(asServed(value))))) return { edited: say("receipts.file.edited") };
  const contradicted = contradictedAmong(kept);
  const unread = kept.flatMap((one) => one.why ?? []);
  return { receipt, contradicted, findings: contradicted?.findings ?? [], unread, notes: [...proof.kept, proof.receipt] };
}

// `trusted` is whether the keys were the site's own.
export function drawSignatures({ receipt, contradicted }, trusted) {
  const keys = [...new Set([contradicted?.receipt.key, receipt.key].filter(Boolean))];
  return [
    contradicted && drawStatements(contradicted),
    element("p", {}, say("receipts.file.signed", { time: timeOf(receipt) })),
    element("dl", { class: "pair" }, element("dt", {}, say("receipts.file.key")), keys.map((key) => element("dd", {}, element("code", {}, key)))),
    !trusted && element("p", {}, element("b", {}, say("receipts.file.compare-key"))),
  ];
}
