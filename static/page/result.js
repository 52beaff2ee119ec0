// Draws a result that the browser reached by itself, for the check form, the offline file and the walk-through.
import { byId, element, fill, listItems, problemsIn, sentencesFor, tileState, words } from "./dom.js";

const FIRST_ROWS = 1000;

export const drawDice = (dice = []) => dice.flatMap((die) => [element("i", { class: `d${die}` }, die), " "]);

function show(tone, headline, ...rest) {
  const card = element("section", { class: "verdict", id: "verdict", "data-tone": tone });
  card.append(element("h2", { class: "headline", id: "headline" }, headline), ...rest.flat().filter(Boolean));
  byId("result").replaceChildren(card);
  byId("result").focus({ preventScroll: true });
}

function witness(verdict, label) {
  const said = element("dd", { id: "browser-verdict", "data-verdict": verdict }, label);
  return element("dl", { class: "witnesses" }, element("div", {}, element("dt", {}, words.browser), said));
}

export function showRefusal(message) {
  show("error", words.cannotRead, element("p", { role: "alert" }, message));
  byId("result").scrollIntoView();
}

export function showUnavailable() {
  show("error", words.cannotCheck, witness("unavailable", words.noCrypto));
  byId("result").scrollIntoView();
}

// `remarks` go under the verdict, in small print.
export function showResult(result, hints, remarks) {
  const { verdict, findings, record, computed } = result;
  const [headline, reason] = sentencesFor(result);
  const listed = [...problemsIn(findings), ...findings.filter((found) => found.level === "note")];
  const hint = (code) =>
    element("p", { class: "hint", "data-hint": code }, element("b", {}, words.hintLead), " ", words.hints[code]);
  show(
    verdict,
    headline,
    element("p", {}, reason),
    listed.length && element("ul", { class: "findings" }, listItems(listed.map((found) => found.message))),
    hints.map(hint),
    witness(verdict, words.verdicts[verdict]),
    remarks.map((remark) => element("p", { class: "fine" }, remark)),
  );
  if (computed.commitment) {
    const hashed = element("p", {}, `${words.computedCommitment} `, element("code", {}, computed.commitment));
    byId("result").append(hashed, ...(record.rolls ? rollTable(result, FIRST_ROWS) : board(result)));
  }
  byId("result").scrollIntoView();
}

function rollTable(result, most) {
  const { findings, record, computed } = result;
  const faulted = new Set(findings.filter((found) => found.level === "fail").map((found) => found.n));
  const rows = computed.rolls.slice(0, most).map(({ n, dice }, index) => {
    const roll = record.rolls[index];
    const cells = [roll?.game, drawDice(roll?.dice), drawDice(dice), roll && (faulted.has(n) ? "✗" : "✓")];
    const attributes = { class: faulted.has(n) && "wrong" };
    return element("tr", attributes, element("th", {}, n), cells.map((cell) => element("td", {}, cell)));
  });
  const headings = ["roll", "game", "recorded", "computed", "check"].map((name) => element("th", {}, words[name]));
  const table = element(
    "table",
    { class: "rolls" },
    element("caption", {}, words.rolls),
    element("thead", {}, element("tr", {}, headings)),
    element("tbody", {}, rows),
  );
  if (rows.length === computed.rolls.length) return [table];
  const button = element("button", { type: "button", class: "quiet" }, words.showAll);
  const more = element("p", {}, fill(words.firstRolls, { count: most }), " ", button);
  button.addEventListener("click", () => {
    table.replaceWith(...rollTable(result, Infinity));
    more.remove();
  });
  return [table, more];
}

function board({ record, computed }) {
  const side = Math.ceil(Math.sqrt(record.tiles));
  const table = element("table", { class: side > 8 ? "board large" : "board", "aria-label": words.board });
  for (let tile = 0; tile < record.tiles; tile++) {
    const state = tileState(tile, record.minePositions, computed.minePositions);
    const row = tile % side ? table.rows[table.rows.length - 1] : table.insertRow();
    row.append(element("td", { "data-tile": state }, tile, state && element("small", {}, ` ${words.tiles[state]}`)));
  }
  const drawn = fill(words.computedMines, { tiles: computed.minePositions.join(", ") });
  return [table, element("p", { class: "fine" }, words.boardKey), element("p", {}, drawn)];
}
