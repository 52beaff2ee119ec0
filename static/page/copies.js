// Shows each own copy: where it came from, and what it does or does not bear out.
import { compareOwn } from "../core/own.js";
import { TERMS } from "../core/record.js";
import { byId, element, fill, enableCopying, visible } from "./dom.js";
import { sayFinding } from "./findings.js";
import { href, language, say } from "./words.js";

const summary = byId("own-summary");
const withoutCopy = summary.textContent;
const sending = byId("send-copy");
const howToSend = sending.querySelector("template").content;
const anyDiffers = (findings) => findings.some((found) => found.level === "differs");
const when = (time) => new Date(time).toLocaleString(language, { dateStyle: "long", timeStyle: "long" });

// `verified` is whether the browser confirmed the record itself. `notice` is about this browser's memory.
export function showCopies(copies, verified, notice) {
  fill(byId("copies"), ...copies.map((copy) => card(copy, verified)), element("p", {}, notice));
  const remembered = copies.find((copy) => copy.seenAt);
  const committed = copies.find((copy) => copy.own.commitment);
  if (copies.some((copy) => copy.findings.length)) summary.textContent = say("match.copy-differs");
  else if (remembered) summary.textContent = claim(remembered, verified);
  else if (committed) summary.textContent = say(`match.copy-agrees.${committed.source}`);
  else summary.textContent = notice || (copies.length ? say("match.no-commitment-in-copy") : withoutCopy);
}

// Support sees only what a link carries, and rolls do not fit in one. A link that showed no difference would mislead.
export function offerToSend(copies, record) {
  sending.hidden = !copies.some((copy) => anyDiffers(copy.findings));
  if (sending.hidden) return;
  fill(sending, howToSend.cloneNode(true));
  enableCopying(sending);
  const linkable = copies
    .map(({ own }) => Object.entries(own).filter(([name, value]) => name !== "rolls" && value != null))
    .find((fields) => anyDiffers(compareOwn(record, Object.fromEntries(fields))));
  byId("copy-link").hidden = !linkable;
  const address = location.origin + href("/fair", { match: record.matchId });
  byId("copy-link").querySelector("code").textContent = linkable ? `${address}#${new URLSearchParams(linkable)}` : "";
}

function claim({ record, seenAt, allSeenAt }, verified) {
  if (record.status === "playing") return say("match.remembering");
  const saw = say("match.saw-commitment", { time: when(seenAt) });
  if (!verified) return saw;
  if (!allSeenAt) return `${saw} ${say("match.seeds-unseen")}`;
  const outcomes = record.rolls.length ? "dice" : "mines";
  const since = allSeenAt === seenAt ? `match.unchanged-since.${outcomes}` : `match.unchanged-since-seeds.${outcomes}`;
  return `${saw} ${say(since, { time: when(allSeenAt) })}`;
}

function card(copy, verified) {
  const { source, own, record, findings, seenAt } = copy;
  const differs = anyDiffers(findings);
  const ended = record.status !== "playing";
  const compared = [
    own.commitment && say("match.parts.commitment"),
    own.clientSeed && ended && say("match.parts.client-seed"),
    TERMS.some((term) => own[term] != null) && say("match.parts.terms"),
    own.rolls?.length && say("match.parts.rolls", { count: Math.min(own.rolls.length, record.rolls.length) }),
  ].filter(Boolean);
  const lines = findings.length
    ? [...new Set(findings.map(sayFinding))]
    : [
        compared.length && say("match.agrees", { parts: compared.join(", ") }),
        own.clientSeed && !ended && say("match.seed-later"),
        seenAt ? claim(copy, verified) : !own.commitment && say("match.no-commitment-in-copy"),
      ];
  return element(
    "div",
    { class: "own-copy", "data-source": source, "data-tone": differs ? "differs" : "plain" },
    element("h3", {}, say(`match.sources.${source}`)),
    element("p", { class: "fine" }, say(`match.origins.${source}`, { time: seenAt && when(seenAt) })),
    lines.filter(Boolean).map((line) => element("p", {}, line)),
    differs && sideBySide(copy),
  );
}

function sideBySide({ own, record, findings }) {
  const found = (code) => findings.find((finding) => finding.code === code);
  const pairs = TERMS.filter((term) => found("own-terms") && own[term] != null && own[term] !== record[term]).map(
    (term) => [term, own[term], record[term]],
  );
  if (found("own-commitment")) pairs.unshift([say("match.parts.commitment"), own.commitment, record.commitment]);
  if (found("own-seed")) pairs.push([say("match.parts.client-seed"), own.clientSeed, record.clientSeed]);
  if (found("own-rolls")) {
    const { n } = found("own-rolls");
    const index = record.rolls.findIndex((roll) => roll.n === n);
    const written = (roll) => roll && `${roll.dice.join("-")}, ${say("match.seat-label", { seat: "?", ...roll })}`;
    const kept = own.rolls[index < 0 ? record.rolls.length : index];
    pairs.push([say("match.roll-label", { n }), written(kept), written(record.rolls[index])]);
  }
  const cell = (label, value) =>
    element("td", {}, element("small", {}, label), element("code", {}, visible(value ?? say("match.none"))));
  return element(
    "table",
    {},
    element("tr", {}, [say("match.yours"), say("match.theirs")].map((heading) => element("th", {}, heading))),
    pairs.map(([label, kept, recorded]) => element("tr", {}, cell(label, kept), cell(label, recorded))),
  );
}
