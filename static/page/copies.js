// Shows each own copy: where it came from, and what it does or does not bear out.
import { compareOwn, TERMS } from "../core/own.js";
import { byId, element, enableCopying, fill, visible, words } from "./dom.js";

const summary = byId("own-summary");
const withoutCopy = summary.textContent;
const sending = byId("send-copy");
const howToSend = sending.querySelector("template").content;
const anyDiffers = (findings) => findings.some((found) => found.level === "differs");
const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "long" });

// `verified` is whether the browser confirmed the record itself. `notice` is about this browser's memory.
export function showCopies(copies, verified, notice) {
  byId("copies").replaceChildren(...copies.map((copy) => card(copy, verified)), element("p", {}, notice));
  const remembered = copies.find((copy) => copy.seenAt);
  const committed = copies.find((copy) => copy.own.commitment);
  if (copies.some((copy) => copy.findings.length)) summary.textContent = words.copyDiffers;
  else if (remembered) summary.textContent = claim(remembered, verified);
  else if (committed) summary.textContent = words.copyAgrees[committed.source];
  else summary.textContent = notice || (copies.length ? words.noCommitmentInCopy : withoutCopy);
}

// Support sees only what a link carries, and rolls do not fit in one. A link that showed no difference would mislead.
export function offerToSend(copies, record) {
  sending.hidden = !copies.some((copy) => anyDiffers(copy.findings));
  if (sending.hidden) return;
  sending.replaceChildren(howToSend.cloneNode(true));
  enableCopying(sending);
  const linkable = copies
    .map(({ own }) => Object.entries(own).filter(([name, value]) => name !== "rolls" && value != null))
    .find((fields) => anyDiffers(compareOwn(record, Object.fromEntries(fields))));
  byId("copy-link").hidden = !linkable;
  const address = `${location.origin}/fair?match=${encodeURIComponent(record.matchId)}`;
  byId("copy-link").querySelector("code").textContent = linkable ? `${address}#${new URLSearchParams(linkable)}` : "";
}

function claim({ record, seenAt, allSeenAt }, verified) {
  if (record.status === "playing") return words.remembering;
  const saw = fill(words.sawCommitment, { time: when(seenAt) });
  if (!verified) return saw;
  if (!allSeenAt) return `${saw} ${words.seedsUnseen}`;
  const since = allSeenAt === seenAt ? words.unchangedSince : words.unchangedSinceSeeds;
  return `${saw} ${fill(since, { time: when(allSeenAt), outcomes: record.rolls.length ? words.dice : words.mines })}`;
}

function card(copy, verified) {
  const { source, own, record, findings, seenAt } = copy;
  const differs = anyDiffers(findings);
  const ended = record.status !== "playing";
  const compared = [
    own.commitment && words.parts.commitment,
    own.clientSeed && ended && words.parts.clientSeed,
    TERMS.some((term) => own[term] != null) && words.parts.terms,
    own.rolls?.length && fill(words.parts.rolls, { count: Math.min(own.rolls.length, record.rolls.length) }),
  ].filter(Boolean);
  const lines = findings.length
    ? [...new Set(findings.map((found) => found.message))]
    : [
        compared.length && fill(words.agrees, { parts: compared.join(", ") }),
        own.clientSeed && !ended && words.seedLater,
        seenAt ? claim(copy, verified) : !own.commitment && words.noCommitmentInCopy,
      ];
  return element(
    "div",
    { class: "own-copy", "data-source": source, "data-tone": differs ? "differs" : "plain" },
    element("h3", {}, words.sources[source]),
    element("p", { class: "fine" }, fill(words.origins[source], { time: seenAt && when(seenAt) })),
    lines.filter(Boolean).map((line) => element("p", {}, line)),
    differs && sideBySide(copy),
  );
}

function sideBySide({ own, record, findings }) {
  const found = (code) => findings.find((finding) => finding.code === code);
  const pairs = TERMS.filter((term) => found("own-terms") && own[term] != null && own[term] !== record[term]).map(
    (term) => [term, own[term], record[term]],
  );
  if (found("own-commitment")) pairs.unshift([words.parts.commitment, own.commitment, record.commitment]);
  if (found("own-seed")) pairs.push([words.parts.clientSeed, own.clientSeed, record.clientSeed]);
  if (found("own-rolls")) {
    const { n } = found("own-rolls");
    const index = record.rolls.findIndex((roll) => roll.n === n);
    const written = (roll) => roll && `${roll.dice.join("-")}, ${fill(words.seatLabel, { seat: "?", ...roll })}`;
    const kept = own.rolls[index < 0 ? record.rolls.length : index];
    pairs.push([fill(words.rollLabel, { n }), written(kept), written(record.rolls[index])]);
  }
  const cell = (label, value) =>
    element("td", {}, element("small", {}, label), element("code", {}, visible(value ?? words.none)));
  return element(
    "table",
    {},
    element("tr", {}, [words.yours, words.theirs].map((heading) => element("th", {}, heading))),
    pairs.map(([label, kept, recorded]) => element("tr", {}, cell(label, kept), cell(label, recorded))),
  );
}
