// Shows what a receipt says beside what the record says.
import { element, visible } from "../shared/dom.js";
import { formatTime, say } from "../shared/words.js";

export const timeOf = ({ time }) => (Number.isNaN(Date.parse(time)) ? "?" : formatTime(time, "long"));

export function drawStatements({ receipt, findings }) {
  const written = (value) => visible(value ?? say("match.none"));
  const statement = ({ params }, side) => {
    const values = [params[side]].flat().map((value, index) => (params.terms ? `${params.terms[index]}: ` : "") + written(value));
    const name = { commitment: say("match.parts.commitment"), terms: say("match.parts.terms") }[params.reason];
    return element("dd", {}, element("small", {}, name ?? say("match.parts.client-seed")), element("code", {}, values.join("\n")));
  };
  const column = (heading, side, footing) =>
    element("div", {}, element("dt", {}, heading), findings.map((finding) => statement(finding, side)), footing);
  const signed = element("dd", { class: "fine" }, say("receipts.signed", { time: timeOf(receipt) }));
  return element("dl", { class: "statements" }, column(say("receipts.receipt"), "kept", signed), column(say("match.theirs"), "recorded"));
}
