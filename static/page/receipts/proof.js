// Shows a contradiction on the match page, and offers the link and the file that prove it.
import { copyButton, redraw } from "../match/copies.js";
import { byId, element, enableCopying } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { drawStatements } from "./statements.js";

export function drawProof({ contradicted }, address) {
  const place = byId("receipts");
  place.hidden = !contradicted;
  if (!contradicted) return;
  const drawn = [
    drawStatements(contradicted),
    element("p", {}, say("receipts.send")),
    element("p", { class: "value", id: "proof-link" }, element("code", {}, address), copyButton()),
    element("p", {}, element("button", { type: "button", id: "save-proof" }, say("receipts.save"))),
  ];
  if (redraw(place, drawn)) enableCopying(place);
}
