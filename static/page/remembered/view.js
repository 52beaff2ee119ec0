// Shows the remembered copy of a match that the site does not show.
import { byId, element, fill, visible } from "../shared/dom.js";
import { load } from "./store.js";
import { language, say } from "../shared/words.js";

function describe({ seenAt, commitment, rolls, clientSeed, receipts = [] }) {
  const time = new Date(seenAt).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });
  const row = (label, value, written = visible) => value && [element("dt", {}, label), element("dd", {}, element("code", {}, written(value)))];
  return [
    element("p", {}, say("match.still-held")),
    element("p", { class: "fine" }, say("match.origins.remembered", { time })),
    element(
      "dl",
      { class: "pair" },
      row(say("match.parts.commitment"), commitment),
      row(say("match.parts.client-seed"), clientSeed),
      row(say("match.parts.rolls", { count: rolls.length }), rolls.map((roll) => roll.slice(2).join("")).join(" ")),
      row(say("receipts.part"), receipts.length > 0 && receipts[receipts.length - 1], String),
    ),
  ];
}

export function drawHeld(matchId) {
  const card = element("div", { class: "own-copy", "data-source": "remembered", "data-tone": "incomplete" });
  try {
    fill(card, describe(load(matchId)));
  } catch {
    fill(card, element("p", {}, say("match.memory-unreadable")));
  }
  fill(byId("copies"), card);
}
