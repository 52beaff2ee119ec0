// The verifier for other programs: the verdict of core/, with each finding and refusal in English too.
import { InvalidRecord } from "./core/errors.js";
import { createTranslator } from "./core/messages.js";
import { SENTENCES } from "./core/sentences.js";
import { verify as verifyInCore } from "./core/verify.js";

export { verdictOf } from "./core/findings.js";
export { checkRolls } from "./core/rolls.js";

const { sayFinding, sayRefusal } = createTranslator(SENTENCES, "en");

export async function verify(record, own, keys) {
  try {
    const result = await verifyInCore(record, own, keys);
    return { ...result, findings: result.findings.map((finding) => ({ ...finding, message: sayFinding(finding) })) };
  } catch (error) {
    if (error instanceof InvalidRecord) error.message = sayRefusal(error.params);
    throw error;
  }
}
