// Shows each own copy: where it came from, and what it does or does not bear out.
import { TERMS } from "../../core/record.js";
import { schemeOf } from "../../core/schemes/index.js";
import { byId, definition, element, enableCopying, fill, visible } from "../shared/dom.js";
import { formatTime, say, translator } from "../shared/words.js";

const MOST_MARKED = 8; // two hashes that differ in more digits are simply two hashes
const anyDiffers = (findings) => findings.some(({ level }) => level === "differs" || level === "fail");

// Fills `place` only where its text changes, so that a screen reader does not repeat it.
export function redraw(place, ...children) {
  const wanted = element("div", {}, ...children);
  if (wanted.textContent !== place.textContent) enableCopying(fill(place, [...wanted.childNodes]));
}

export const drawCopies = ({ copies }) => redraw(byId("copies"), copies.map(card));

// Offers the page's address where it shows a difference. For a contradiction, receipts/proof.js offers more.
export function drawSending({ copies, contradicted }, address) {
  const sending = byId("send-copy");
  sending.hidden = Boolean(contradicted) || !copies.some((copy) => anyDiffers(copy.findings));
  const value = element("span", { class: "value" }, copyable(address));
  redraw(sending, !sending.hidden && element("p", { id: "copy-link" }, say("match.send-link"), value));
}

export function copyable(text) {
  const button = element("button", { type: "button", class: "copy", "data-done": say("match.copied") }, say("match.copy"));
  button.dataset.copy = "";
  return [element("code", {}, text), button];
}

function card({ source, own, record, findings, receipts, growing, seenAt, differedAt }) {
  const ended = record.status !== "playing";
  const unseen = findings.some(({ code }) => code === "own-seed-unseen");
  const compared = [
    own.commitment && say("match.parts.commitment"),
    own.clientSeed && ended && !unseen && say("match.parts.client-seed"),
    own.chains?.length && say("match.parts.chains"),
    TERMS.some((term) => own[term] != null) && say("match.parts.terms"),
    receipts.some(({ receipt }) => receipt) && say("receipts.part"),
    own.rolls?.length && say("match.parts.rolls", { count: Math.min(own.rolls.length, record.rolls.length) }),
  ].filter(Boolean);
  const differs = anyDiffers(findings);
  const proven = findings.some(({ level }) => level === "fail"); // by a signature, whoever wrote the link
  const origin = source === "typed" && !schemeOf(record).reveals ? "typed-chain" : source;
  const lines = [
    differedAt && say("match.differed", { time: formatTime(differedAt) }),
    !differs && !growing && compared.length && say("match.agrees", { parts: compared }),
    ...new Set(findings.map(translator.sayFinding)),
    !differs && own.clientSeed && !ended && say("match.seed-later"),
    ...new Set(receipts.map(({ why }) => why)),
    !differs && !own.commitment && !own.receipt && say("match.no-commitment-in-copy"),
  ];
  return element(
    "div",
    { class: "own-copy", "data-source": source, "data-tone": differs ? "differs" : "neutral" },
    element("h3", {}, say(`match.sources.${source}`)),
    lines.filter(Boolean).map((line) => element("p", {}, line)),
    [...new Map(findings.map((finding) => [finding.code, finding])).values()].map(sideBySide),
    !(proven && source === "link") && element("p", { class: "fine" }, say(`match.origins.${origin}`, { time: seenAt && formatTime(seenAt) })),
  );
}

function sideBySide({ code, params: { kept, recorded, terms } }) {
  const written = (value) => visible(value ?? say("match.none"));
  if (code === "own-seed") return pair(written(kept), recorded.map(written).join("\n"));
  if (code === "own-terms") {
    return pair(...[kept, recorded].map((side) => terms.map((term, index) => `${term}: ${written(side[index])}`).join("\n")));
  }
  if (code !== "own-commitment") return null;
  const places = [...kept].flatMap((digit, index) => (digit === recorded?.[index] ? [] : [index]));
  if (places.length > MOST_MARKED) return pair(kept, written(recorded));
  const marked = (hash) => [...hash].map((digit, index) => (places.includes(index) ? element("mark", {}, digit) : digit));
  const slip = places.length === 1 && element("p", {}, say("match.one-digit", { n: places[0] + 1 }));
  return [pair(marked(kept), marked(recorded)), slip];
}

const pair = (kept, recorded) => element("dl", { class: "pair" }, definition(say("match.yours"), kept), definition(say("match.theirs"), recorded));
