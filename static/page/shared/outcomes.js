// Draws the rolls or the board of a result that the browser reached by itself.
import { voidRow, voidsIn } from "./claim.js";
import { drawPair, element, tileState } from "./dom.js";
import { say } from "./words.js";

const FIRST_ROWS = 1000;

// `nameOf` gives a seat's name.
export function drawOutcomes(result, nameOf) {
  const { rolls, minePositions, rounds } = result.computed;
  return rolls ? rollTables(result, FIRST_ROWS, nameOf) : minePositions.length > 0 && [board(result), rounds && roundTable(rounds)];
}

function roundTable(rounds) {
  const headings = ["nonce", "minePositions"].map((name) => say(`check.fields.${name}`));
  const row = ({ nonce, minePositions }) =>
    element("tr", {}, element("th", {}, nonce), element("td", {}, [...minePositions].sort((a, b) => a - b).join(", ")));
  return listedTable(say("check.unlisted"), headings, element("tbody", {}, rounds.map(row)), "rounds");
}

function rollTables(result, most, nameOf) {
  const { findings, record, computed } = result;
  const faulted = new Set(findings.filter((found) => found.level === "fail").map((found) => found.n));
  const headings = ["roll", "recorded", "computed", "check"].map((name) => say(`check.headings.${name}`));
  const tables = [];
  const voids = voidsIn(findings);
  let body;
  for (const [index, { n, dice }] of computed.rolls.slice(0, most).entries()) {
    const roll = record.rolls[index];
    if (!index || roll?.game !== record.rolls[index - 1]?.game) {
      body = element("tbody", {});
      tables.push(listedTable(caption(record, roll), headings, body));
    }
    while (voids[0]?.n < n) body.append(voidRow(voids.shift(), nameOf, 3));
    const cells = [roll && drawPair(roll.dice), drawPair(dice), roll && (faulted.has(n) ? "✗" : dice && "✓")];
    body.append(element("tr", { class: faulted.has(n) && "wrong" }, element("th", {}, n), cells.map((cell) => element("td", {}, cell))));
  }
  if (computed.rolls.length <= most) body?.append(...voids.map((one) => voidRow(one, nameOf, 3)));
  const drawn = element("section", { id: "outcomes" }, tables);
  if (computed.rolls.length > most) {
    const button = element("button", { type: "button", class: "quiet" }, say("check.show-all"));
    button.addEventListener("click", () => drawn.replaceWith(rollTables(result, Infinity, nameOf)));
    drawn.append(element("p", {}, say("check.first-rolls", { count: most }), " ", button));
  }
  return drawn;
}

function caption(record, roll) {
  if (!roll) return say("check.unlisted");
  return record.gamesAssumed ? say("check.rolls") : say("check.game", roll);
}

function listedTable(title, headings, body, id) {
  const head = element("thead", {}, element("tr", {}, headings.map((heading) => element("th", {}, heading))));
  return element("table", { class: "listed", id }, element("caption", {}, title), head, body);
}

function board({ record, computed }) {
  const side = Math.ceil(Math.sqrt(record.tiles));
  const table = element("table", { class: side > 8 ? "board large" : "board", "aria-label": say("check.board") });
  for (let tile = 0; tile < record.tiles; tile++) {
    const state = tileState(tile, record.minePositions, computed.minePositions);
    const row = tile % side ? table.rows[table.rows.length - 1] : table.insertRow();
    row.append(element("td", { "data-tile": state }, tile, state && element("small", {}, ` ${say(`check.tiles.${state}`)}`)));
  }
  const drawn = say("check.computed-mines", { tiles: computed.minePositions.join(", ") });
  return element("section", { id: "outcomes" }, table, element("p", { class: "fine" }, say("check.board-key")), element("p", {}, drawn));
}
