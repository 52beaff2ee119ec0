// Draws a result that the browser reached by itself, for the check form, the offline file and the walk-through.
import { byId, element, tileState } from "./dom.js";
import { listItems, problemsIn, sayFinding, sentencesFor } from "./findings.js";
import { say } from "./words.js";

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
  return element("dl", { class: "witnesses" }, element("div", {}, element("dt", {}, say("check.browser")), said));
}

export function showRefusal(message) {
  show("error", say("check.cannot-read"), element("p", { role: "alert" }, message));
  byId("result").scrollIntoView();
}

export function showUnavailable() {
  show("error", say("check.cannot-check"), witness("unavailable", say("verdict.no-crypto")));
  byId("result").scrollIntoView();
}

// `remarks` go under the verdict, in small print.
export function showResult(result, hints, remarks, whyFailed) {
  const { verdict, findings, record, computed } = result;
  const [headline, reason] = sentencesFor(result);
  const listed = [...problemsIn(findings), ...findings.filter((found) => found.level === "note")];
  const hint = (code) =>
    element("p", { class: "hint", "data-hint": code }, element("b", {}, say("check.hint-lead")), " ", say(`hints.${code}`));
  show(
    verdict,
    headline,
    element("p", {}, verdict === "failed" ? whyFailed : reason),
    listed.length && element("ul", { class: "findings" }, listItems(listed.map(sayFinding))),
    hints.map(hint),
    witness(verdict, say(`verdict.names.${verdict}`)),
    remarks.map((remark) => element("p", { class: "fine" }, remark)),
  );
  if (computed.commitment) {
    const hashed = element("p", {}, `${say("check.computed-commitment")} `, element("code", {}, computed.commitment));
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
  const headings = ["roll", "game", "recorded", "computed", "check"].map((name) => element("th", {}, say(`check.headings.${name}`)));
  const table = element(
    "table",
    { class: "rolls" },
    element("caption", {}, say("check.rolls")),
    element("thead", {}, element("tr", {}, headings)),
    element("tbody", {}, rows),
  );
  if (rows.length === computed.rolls.length) return [table];
  const button = element("button", { type: "button", class: "quiet" }, say("check.show-all"));
  const more = element("p", {}, say("check.first-rolls", { count: most }), " ", button);
  button.addEventListener("click", () => {
    table.replaceWith(...rollTable(result, Infinity));
    more.remove();
  });
  return [table, more];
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
  return [table, element("p", { class: "fine" }, say("check.board-key")), element("p", {}, drawn)];
}
