// What an evidence file's own copy and signatures add to the check form's answer.
import { withFindings } from "../../core/findings.js";
import { byId, element } from "../shared/dom.js";
import { withCopies } from "../shared/fragment.js";
import { say } from "../shared/words.js";
import { checkSignatures, drawSignatures, withFileCopy } from "./file.js";
import { fetchKeys } from "./signature.js";

// `name` is the field that the file came in. `record`, `proof` and `copy` are as they stand in the file.
// The answer gains the `fragment` that shows the same on the match page.
export async function withFileParts(ofRecord, name, { record, proof, copy }) {
  const answer = { ...ofRecord, ...withFileCopy(ofRecord.result, copy) };
  if (proof === undefined) return answer;
  // On the site only its own keys count. The offline verifier knows no site, so it names the key that the file gives.
  const keys = byId("ask-server") ? await fetchKeys() : undefined;
  const signed = await checkSignatures(proof, record, ofRecord.result, keys === null ? "" : keys);
  if (keys === null && signed.unchecked) signed.unchecked = say("receipts.not-loaded");
  // A player's receipt is the point of a proof file. The record's verdict without it would mislead.
  const complaint = signed.edited ?? (signed.passedOver ? signed.unchecked : signed.unread?.[0]);
  if (complaint) return { complaints: { [name]: complaint } };
  if (signed.unchecked) return { ...answer, remarks: [...answer.remarks, [name, signed.unchecked]] };
  return {
    ...answer,
    result: withFindings(answer.result, signed.findings),
    own: { ...answer.own, receipt: signed.receipt },
    fragment: withCopies(answer.fragment, signed.notes.map((receipt) => ({ receipt }))),
    lead: signed.contradicted && keys === undefined ? element("p", { id: "reason" }, say("receipts.file.only-if")) : undefined,
    remarks: [[name, say("records.within.signed")]],
    signatures: element("div", { id: "receipts" }, drawSignatures(signed, keys !== undefined)),
  };
}
