// What a signed evidence file adds to the check form's answer.
import { verdictOf } from "../../core/findings.js";
import { byId, element } from "../shared/dom.js";
import { checkSignatures, drawSignatures } from "./file.js";
import { href, say } from "../shared/words.js";

// On the site only its own keys count. The offline verifier knows no site, so it names the key that the file gives.
// Null where the site does not answer.
async function siteKeys() {
  if (!byId("ask-server")) return undefined;
  const response = await fetch(href("/fair/keys")).catch(() => null);
  return response?.ok ? response.text() : null;
}

// `name` is the field that the file came in, and `value` its record as it stands there.
export async function withSignatures(answer, name, proof, value) {
  const keys = await siteKeys();
  const signed = await checkSignatures(proof, value, answer.result, keys === null ? "" : keys);
  if (keys === null && signed.unchecked) signed.unchecked = say("receipts.not-loaded");
  // A player's receipt is the point of a proof file. The record's verdict without it would mislead.
  const complaint = signed.edited ?? (signed.passedOver ? signed.unchecked : signed.unread?.[0]);
  if (complaint) return { complaints: { [name]: complaint } };
  if (signed.unchecked) return { ...answer, remarks: [...answer.remarks, [name, signed.unchecked]] };
  const findings = [...answer.result.findings, ...signed.findings];
  return {
    ...answer,
    result: { ...answer.result, findings, verdict: verdictOf(findings, answer.result.record.status) },
    own: { receipt: signed.receipt },
    lead: signed.contradicted && keys === undefined ? element("p", { id: "reason" }, say("receipts.file.only-if")) : undefined,
    remarks: [[name, say("records.within.signed")]],
    signatures: element("div", { id: "receipts" }, drawSignatures(signed, keys !== undefined)),
  };
}
