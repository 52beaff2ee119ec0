// Draws a result that the browser reached by itself, for the check form, the offline file and the walk-through.
// templates/parts/checkresult.html draws the server's.
import { trim } from "../../core/record.js";
import { schemeOf } from "../../core/schemes/index.js";
import { checkItem, checksOf } from "./checklist.js";
import { claimOf, voidLine } from "./claim.js";
import { byId, definition, element, fill, goTo, visible } from "./dom.js";
import { contradicts, listItems, problemsIn, sayFinding, sentencesFor } from "./findings.js";
import { drawOutcomes } from "./outcomes.js";
import { hasSentence, say } from "./words.js";

export function show(tone, { about, headline, inCard, below }) {
  const heading = element("h2", { class: "headline", id: "headline" }, headline);
  fill(byId("result"), element("section", { class: "verdict", id: "verdict", "data-tone": tone }, about, heading, inCard), below);
}

export const goToResult = () => goTo(byId("result"));

export function witness(verdict, label) {
  const value = element("dd", { id: "browser-verdict", "data-verdict": verdict }, label);
  return element("dl", { class: "witnesses" }, element("div", {}, element("dt", {}, say("check.browser")), value));
}

// `lead` stands under the headline in place of the usual reason, `remarks` after the findings, `caveat` after the checks.
export function showResult(result, { own, hints = [], hides, someMines, slipped, nameless, lead, remarks, caveat }) {
  const { verdict, findings, record, computed } = result;
  const [headline, reason] = sentencesFor(result);
  const listed = problemsIn(findings).filter((found) => !hides?.(found));
  const nameOf = (seat) => nameIn(record, seat);
  const hint = (code) =>
    element("p", { class: "hint", "data-hint": code }, element("b", {}, say("check.hint-lead")), " ", say(`hints.${code}`));
  show(slipped ? "incomplete" : verdict, {
    about: !nameless && aboutLine(record),
    headline: slipped ? say("check.slip") : (neutralHeadline(result) ?? headline),
    inCard: [
      lead ?? (!slipped && element("p", { id: "reason" }, verdict === "failed" && !contradicts(result) ? say("check.failed-why") : reason)),
      voidLine(findings, nameOf),
      !lead && !schemeOf(record).reveals && element("p", { id: "unproven" }, claimOf(result).text),
      listed.length > 0 && element("ul", { class: "findings" }, listItems(listed.map(sayFinding))),
      hints.map(hint),
      remarks,
      witness(verdict, say(`verdict.names.${verdict}`)),
    ],
    below: [checks(result, own, someMines, caveat), ...(computed.commitment ? [hashes(result), drawOutcomes(result, nameOf)] : [])],
  });
}

// Where the match page's headline blames the game, though here the value may only have been copied wrongly.
function neutralHeadline({ verdict, findings }) {
  const [lead] = problemsIn(findings);
  const key = `check.headlines.${lead?.code}`;
  return verdict !== "pending" && hasSentence(key) ? say(key, lead) : null;
}

// A name must not reorder the sentence around it.
const isolated = (text) => `\u2068${visible(text)}\u2069`;

function nameIn({ players = [] }, seat) {
  const name = players[seat - 1]?.name;
  return isolated(name && trim(name) ? name : say("match.seat", { seat }));
}

function aboutLine(record) {
  const { matchId, rolls, players = [] } = record;
  const [first, second] = players.map((_, index) => nameIn(record, index + 1));
  const match = matchId !== undefined && (rolls ? say("check.match", { id: isolated(matchId) }) : say("check.round", { id: isolated(matchId) }));
  const parts = [match, second ? say("check.players", { first, second }) : first].filter(Boolean);
  return parts.length > 0 && element("p", { class: "about" }, parts.map((part) => [element("span", {}, part), " "]));
}

function checks(result, own, someMines, caveat) {
  const item = (check) => checkItem(check, (check[0] === "mines" && someMines) || undefined);
  const notes = result.findings.filter((found) => found.level === "note");
  const summary = element("summary", {}, say("check.notes", { count: notes.length }));
  return element(
    "section",
    {},
    element("h2", {}, say("check.checked")),
    element("ul", { class: "checks" }, checksOf(result, own).map(item)),
    caveat,
    notes.length > 0 && element("details", {}, summary, element("ul", {}, listItems(notes.map(sayFinding)))),
  );
}

function hashes({ record, computed }) {
  const differs = record.commitment && record.commitment !== computed.commitment;
  const given = differs && definition(say("check.given-commitment"), record.commitment);
  return element("dl", { class: "seeds" }, given, definition(say("check.computed-commitment"), computed.commitment));
}
