// What the check form says at its fields: complaints, remarks, and the dice as they were understood.
import { readDice } from "./dice.js";
import { byId, drawPair, element, fill } from "../shared/dom.js";
import { say } from "../shared/words.js";

const LONGEST_PREVIEWED = 400000;

export const controlFor = (name) => document.querySelector(`[name=${name}]`);

// It moves the focus and adds nothing to the history, so that Back still leaves the page.
export function linkToField(name) {
  const link = element("a", { href: `#${controlFor(name).id}` }, say(`check.fields.${name}`));
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goToField(name);
  });
  return [link, element("br", {})];
}

export function goToField(name) {
  controlFor(name).focus({ preventScroll: true });
  controlFor(name).closest(".field").scrollIntoView();
}

export function sayAt(control, complaint, remarks = []) {
  const paragraphs = remarks.filter(([name]) => name === control.name).map(([, remark]) => element("p", {}, remark));
  fill(byId(`${control.name}-message`), complaint && element("p", { class: "error" }, complaint), paragraphs);
  control.setAttribute("aria-invalid", Boolean(complaint));
}

export function showUnderstood() {
  const { games, hasGames, count } = readDice(byId("dice").value.slice(0, LONGEST_PREVIEWED));
  const most = Number(byId("understood").dataset.most);
  let left = most;
  const drawn = games.map((pairs, index) => {
    const shown = pairs.slice(0, left);
    left -= shown.length;
    const dice = element("span", { class: "pairs" }, shown.map((pair) => [drawPair(pair), " "]));
    return shown.length > 0 && element("p", {}, hasGames && element("b", {}, say("check.game", { game: index + 1 })), dice);
  });
  const fine = (text) => element("p", { class: "fine" }, text);
  const more = count > most && fine(say("verdict.and-more", { count: count - most }));
  fill(byId("understood"), count > 0 && fine(say("check.understood", { count })), drawn, more);
}
