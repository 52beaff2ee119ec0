// Shows what a receipt says beside what the record says.
import { element, visible } from "../shared/dom.js";
import { language, say } from "../shared/words.js";

export function timeOf({ time }) {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? "?" : date.toLocaleString(language, { dateStyle: "long", timeStyle: "long" });
}

export function drawStatements({ receipt, findings }) {
  const written = (value) => visible(value ?? say("match.none"));
  const statement = ({ params }, side) => {
    const values = [params[side]].flat().map((value, index) => (params.terms ? `${params.terms[index]}: ` : "") + written(value));
    const name = { commitment: say("match.parts.commitment"), terms: say("match.parts.terms") }[params.reason];
    return element("dd", {}, element("small", {}, name ?? say("match.parts.client-seed")), element("code", {}, values.join("\n")));
  };
  const column = (heading, side, footing) =>
    element("div", {}, element("dt", {}, heading), findings.map((finding) => statement(finding, side)), footing);
  const when = element("dd", { class: "fine" }, say("receipts.signed", { time: timeOf(receipt) }));
  return element("dl", { class: "statements" }, column(say("receipts.receipt"), "kept", when), column(say("match.theirs"), "recorded"));
}
