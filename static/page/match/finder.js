// Finds a remembered roll by who rolled, the dice and the game, in the whole record and not only on this page of it.
import { isDouble, samePair } from "../../core/record.js";
import { byId, drawPair, element, fill } from "../shared/dom.js";
import { href, say } from "../shared/words.js";

const MOST_LISTED = 30;
let drawn;

export const nameOf = (seat) => byId("sought-seat")?.options[seat].text;

// `sought` holds the value of each of the form's controls by its id. The evidence file has no `matchId` to link to.
export function drawFinder(record, sought, matchId) {
  const place = byId("found");
  if (!place || (drawn?.place === place && drawn.sought === sought && drawn.record === record)) return;
  drawn = { place, sought, record };
  for (const control of byId("finder").elements) control.value = sought[control.id] ?? "";
  const [seat, dice, game] = ["seat", "dice", "game"].map((name) => byId(`sought-${name}`)?.value);
  if (!seat && !dice && !game) return fill(place);

  const pair = dice.split("-").map(Number);
  const fits = (roll) =>
    (!seat || roll.seat === Number(seat)) &&
    (!game || roll.game === Number(game)) &&
    (!dice || (dice === "double" ? isDouble(roll.dice) : samePair(roll.dice, pair)));
  const found = record.rolls.filter(fits);
  const more = found.length - MOST_LISTED;
  fill(
    place,
    element("p", {}, say(found.length ? "match.found" : "match.none-found", { count: found.length })),
    found.length > 0 && element("ul", { class: "found" }, found.slice(0, MOST_LISTED).map((roll) => hit(roll, matchId))),
    more > 0 && element("p", {}, say("verdict.and-more", { count: more })),
  );
}

function hit({ n, game, seat, dice }, matchId) {
  const address = `${matchId ? href("/fair", { match: matchId, roll: n }) : ""}#roll-${n}`;
  return element(
    "li",
    {},
    drawPair(dice),
    " ",
    element("a", { href: address }, say("match.roll", { n })),
    " ",
    element("small", {}, say("match.game", { game }), seat && nameOf(seat) && [" · ", element("bdi", {}, nameOf(seat))]),
  );
}
