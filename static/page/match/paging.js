// The evidence file holds only the first page of its table, since a long one is slow to open. This draws the others.
import { rollKinds } from "../../core/record.js";
import { voidRow, voidsIn } from "../shared/claim.js";
import { byId, drawDice, element, fill } from "../shared/dom.js";
import { nameOf } from "./finder.js";
import { say } from "../shared/words.js";

export function paginate({ record, computed, findings }) {
  const size = Number(byId("outcomes").dataset.perPage);
  const [saved, head] = [[...byId("tables").children], document.querySelector(".rolls thead")];
  const numbered = computed.rolls?.length ? computed.rolls : record.rolls;
  const pages = Math.ceil(numbered.length / size);
  const kinds = rollKinds(record);
  const faults = new Set(findings.filter(({ level }) => level === "fail").map(({ n }) => n));
  const gaps = new Map(findings.filter(({ code }) => code === "roll-sequence").map(({ n, params }) => [n, params.expected]));
  const voids = voidsIn(findings);

  const nameOrSeat = (seat) => nameOf(seat) ?? say("match.seat", { seat });
  const voidRows = (after, before, colspan) => voids.filter(({ n }) => after < n && n < before).map((one) => voidRow(one, nameOrSeat, colspan));

  function rowsAt(index) {
    const [{ n }, roll, fair] = [numbered[index], record.rolls[index], computed.rolls?.[index]];
    const name = roll?.seat && element("bdi", {}, nameOf(roll.seat));
    const kind = roll && kinds[index] !== "turn" && element("small", {}, say(`match.kinds.${kinds[index]}`));
    const cells = [[name, kind], drawDice(roll?.dice), ...(fair?.dice ? [drawDice(fair.dice), roll && (faults.has(n) ? "✗" : "✓")] : [])];
    const first = gaps.get(n);
    const missing = say(first === n - 1 ? "match.missing" : "match.missing-up-to", { n: n - 1 });
    return [
      ...voidRows(numbered[index - 1]?.n, n, cells.length),
      first < n && element("tr", { class: "missing" }, element("th", {}, first), element("td", { colspan: cells.length }, `✗ ${missing}`)),
      element("tr", { id: `roll-${n}`, class: faults.has(n) && "wrong" }, element("th", {}, n), cells.map((cell) => element("td", {}, cell))),
      ...(index === numbered.length - 1 ? voidRows(n, Infinity, cells.length) : []),
    ].filter(Boolean);
  }

  function tablesOf(page) {
    const tables = [];
    for (let index = (page - 1) * size; index < Math.min(page * size, numbered.length); index++) {
      const game = record.rolls[index]?.game;
      if (!tables.length || game !== record.rolls[index - 1]?.game) {
        const caption = element("caption", {}, say(game === undefined ? "match.unrecorded" : "match.game", { game }));
        tables.push(element("table", { class: "rolls" }, caption, head.cloneNode(true), element("tbody", {})));
      }
      tables[tables.length - 1].tBodies[0].append(...rowsAt(index));
    }
    return tables;
  }

  function show(page) {
    const steps = Object.entries({ first: 1, previous: page - 1, next: page + 1, last: pages });
    const links = steps
      .filter(([, to]) => to !== page && to >= 1 && to <= pages)
      .map(([name, to]) => element("a", { href: `#page-${to}` }, say(`match.pages.${name}`)));
    fill(byId("pager"), element("span", {}, say("match.page-of", { page, pages })), links);
    fill(byId("tables"), page === 1 ? saved : tablesOf(page));
  }

  function follow() {
    const [, kind, number] = location.hash.match(/^#(roll|page)-(\d+)$/) ?? [];
    const index = kind === "roll" ? numbered.findIndex(({ n }) => n === Number(number)) : (number - 1) * size;
    show(index >= 0 && index < numbered.length ? Math.floor(index / size) + 1 : 1);
    if (kind) byId(kind === "roll" ? `roll-${number}` : "pager")?.scrollIntoView();
  }

  addEventListener("hashchange", follow);
  follow();
}
