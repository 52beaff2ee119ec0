// What a player's copies prove where each roll has seeds of its own. `Report.claim` in fairpage/report.py is its twin.
import { byId, element } from "./dom.js";
import { sayFinding, truncated } from "./findings.js";
import { say } from "./words.js";

const MOST_VOIDS = 3;

export const voidsIn = (findings) => findings.filter(({ code }) => code === "roll-voided").map(({ params }) => params);

// Takes a result with the runs of rolls that its copies have `covered`. Gives the claim's `extent`, which is "all",
// "some" or "none", and its `text`.
export function claimOf({ record, findings, verdict, covered = [] }) {
  if (verdict === "failed" || verdict === "differs") return { extent: "none", text: say("chain.claims.none") };
  if (!covered.length) return { extent: "none", text: `${say("chain.claims.none")} ${say("chain.claims.use-link")}` };
  const dropped = findings.find(({ code }) => code === "own-void");
  const whole = !findings.some(({ level }) => level === "incomplete");
  const extent = whole && record.rolls.every(({ n }) => covered.some(([from, to]) => from <= n && n <= to)) ? "all" : "some";
  const rolls = covered.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(", ");
  const limit = dropped ? sayFinding(dropped) : voidsIn(findings).length && say("chain.claims.but-void");
  return { extent, text: [say(`chain.claims.${extent}`, { rolls }), say("chain.claims.if-yours"), limit].filter(Boolean).join(" ") };
}

// Writes the claim into a verdict's box that is already drawn. A box that raises any doubt of its own claims nothing.
// `otherwise` is what else the copies show.
export function drawClaim(known, confirmed, otherwise) {
  const box = byId("verdict");
  const undoubted = confirmed && box.dataset.tone === known.verdict && !known.unread.length;
  const { extent, text } = claimOf(undoubted ? known : { ...known, covered: [] });
  box.dataset.claim = extent;
  byId("own-summary").textContent = extent === "none" && otherwise ? `${otherwise} ${text}` : text;
}

export const voidRow = ({ n, seat }, nameOf, colspan) =>
  element("tr", { class: "void" }, element("th", {}, n), element("td", { colspan }, say("chain.void", { n, name: nameOf(seat) })));

// The void rolls for a first screen, as templates/match/voids.html writes them. `nameOf` gives a seat's name.
export function voidLine(findings, nameOf) {
  const named = voidsIn(findings).map(({ n, seat }) => say("chain.void", { n, name: nameOf(seat) }));
  return named.length > 0 && element("p", { id: "voids" }, truncated(named, MOST_VOIDS).join(" "));
}
