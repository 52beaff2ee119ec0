// A result in words.
import { schemeOf } from "../../core/schemes/index.js";
import { element } from "./dom.js";
import { hasSentence, say, translator } from "./words.js";

const MOST_LISTED = 5;

// These say any of `findings.${code}` and `refusals.${reason}`.
export const sayFinding = translator.sayFinding;
export const sayRefusal = translator.sayRefusal;

// The first `most` of these sentences, and one that counts the rest.
export function truncated(messages, most) {
  const count = messages.length - most;
  return count > 0 ? [...messages.slice(0, most), say("verdict.and-more", { count })] : messages;
}

export const listItems = (messages) => truncated(messages, MOST_LISTED).map((message) => element("li", {}, message));

export const problemsIn = (findings) =>
  ["fail", "differs", "incomplete"].flatMap((level) => findings.filter((found) => found.level === level));

// Whether a receipt is all that fails: the record itself adds up.
export const contradicts = ({ findings }) => problemsIn(findings)[0]?.code === "receipt-contradicted";

// The headline and the reason for a result, by the same rule as fairpage/web/presenters/headline.py.
export function sentencesFor({ verdict, findings, record }) {
  const { reveals } = schemeOf(record);
  const live = reveals ? record.seedInUse && "seed-in-use" : problemsIn(findings).length ? "incomplete" : record.rolls.length ? "so-far" : "unrolled";
  const kind = { verified: record.minePositions && "verified-mines", pending: live }[verdict] || verdict;
  const [lead] = verdict === "pending" ? [] : problemsIn(findings);
  const headline = [!reveals && lead?.code === "commitment-mismatch" ? "chain-mismatch" : lead?.code, kind].map((name) => `verdict.headlines.${name}`).find(hasSentence);
  const count = record.mineCount ?? record.rolls?.length;
  return [say(headline, lead), contradicts({ findings }) ? say("receipts.why") : say(`verdict.reasons.${kind}`, { count })];
}
