// Shows a contradiction on the match page, and offers the link and the file that prove it.
import { copyable, redraw } from "../match/copies.js";
import { byId, element } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { drawStatements } from "./statements.js";

export function drawProof({ contradicted }, address) {
  const place = byId("receipts");
  place.hidden = !contradicted;
  if (!contradicted) return;
  redraw(
    place,
    drawStatements(contradicted),
    element("p", {}, say("receipts.send")),
    element("p", { class: "value", id: "proof-link" }, copyable(address)),
    element("p", {}, element("button", { type: "button", id: "save-proof" }, say("receipts.save"))),
  );
}
