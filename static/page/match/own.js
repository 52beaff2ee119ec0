// Gathers the own copies from the page's state, and draws the verdict that follows from them and the record.
import { verdictOf } from "../../core/findings.js";
import { readFragment } from "../../core/fragment.js";
import { compareOwn } from "../../core/own.js";
import { drawCopies, drawSending, when } from "./copies.js";
import { byId } from "../shared/dom.js";
import { matchId, state } from "./state.js";
import { storedKeys } from "../remembered/keys.js";
import { drawTyping, isCompared, submitDraft } from "./typed-copy.js";
import { showVerdict, withhold } from "./verdict-box.js";
import { say } from "../shared/words.js";

const HOUSE_HAD_A_SAY = ["bot-seed", "no-client-seed", "own-seed-mixed"];
const unproven = byId("own-summary").textContent;
const differences = (copy) => copy.findings.filter(({ level }) => level !== "note");

let keeping; // keeping.js, where the match is live or this browser remembers it
let wording; // findings.js, whose many sentences a copy that simply agrees has no use for
let receipts; // receipts.js, once a copy has one
let turns = 0;

export const compareDraft = submitDraft;

// Each copy is { source, own, record, findings }, and may have its receipts as `notes`.
function gather({ record, result }) {
  const { copies: linked, unread } = readFragment(state.link);
  const given = linked.map(({ own }) => ({ source: "link", own, notes: own.receipt && [own.receipt] }));
  if (state.typed) given.unshift({ source: "typed", own: state.typed });
  const copies = given
    .map((copy) => ({ ...copy, record, findings: compareOwn(record, copy.own, result?.findings) }))
    // An agreement ends as soon as the fields say something else. A difference stands until they are compared again.
    .filter((copy) => copy.source !== "typed" || isCompared() || differences(copy).length);
  const { readable = true, copy: kept } = keeping?.drawKept({ record, result }) ?? {};
  if (kept) copies.push(kept);
  return { copies, unread, readable, partly: linked.length > 0 };
}

export async function drawOwn() {
  const { record, result, disagreements } = state.checked;
  drawTyping();
  if (!record) return showVerdict(state.checked);
  if (!keeping && (record.status === "playing" || state.forgotten || storedKeys(matchId).length)) {
    withhold();
    keeping = await import("../remembered/sync.js");
  }
  const gathered = gather(state.checked);
  const { copies, readable } = gathered;
  const turn = ++turns;
  if (receipts || copies.some((copy) => copy.notes?.length)) {
    if (!receipts) withhold();
    receipts = await import("../receipts/compare.js");
    await receipts.addReceipts(copies, result);
    if (turn !== turns) return;
  }
  const findings = [...(result?.findings ?? []), ...copies.flatMap((copy) => copy.findings)];
  const verdict = verdictOf(findings, record.status);
  const limited = findings.some(({ code }) => HOUSE_HAD_A_SAY.includes(code));
  const confirmed = verdict === "verified" && Boolean(result) && !disagreements.length;

  const remarkable = limited || disagreements.length || gathered.unread.length || copies.some((copy) => copy.findings.length || copy.unchecked?.length);
  if (remarkable && !wording) {
    withhold();
    wording = await import("../shared/findings.js");
    return drawOwn();
  }
  const said = remarkable ? overrule({ verdict, findings, record }, gathered, limited) : {};
  const gone = state.lastLook === "gone" && !["failed", "differs"].includes(verdict);
  showVerdict(state.checked, gone ? { ...said, tone: "incomplete", sentences: [say("match.gone"), say("match.gone-why")] } : said);
  byId("own-summary").textContent = summary(copies, readable, confirmed, limited);
  drawCameFirst(copies);
  receipts?.drawReceipts(copies);
  drawCopies(copies);
  drawSending(copies, record);
}

// What the copies have the verdict's box say in place of the server.
function overrule(judged, { copies, unread, partly }, limited) {
  const { listItems, problemsIn, sayFinding, sayRefusal, sentencesFor } = wording;
  const [served, { result }] = [byId("server-verdict").dataset.verdict, state.checked];
  // Comparing a copy needs no cryptography, so a difference shows even where the rest cannot run.
  const verdict = result || judged.verdict === "differs" ? judged.verdict : undefined;
  const unserved = result && result.verdict !== served ? problemsIn(result.findings) : [];
  const found = [...unserved, ...problemsIn(copies.flatMap(differences))];
  const unchecked = copies.flatMap((copy) => copy.unchecked ?? []);
  const items = listItems([...new Set([...found.map(sayFinding), ...unread.map(sayRefusal), ...unchecked])]);
  if (served === "failed") return { verdict, items };
  if (verdict === "failed" || verdict === "differs") return { verdict, items, tone: verdict, sentences: sentencesFor(judged) };
  if (unread.length) {
    const sentences = [say(partly ? "match.bad-part" : "match.bad-copy"), say("match.bad-copy-why")];
    return { items, tone: "error", sentences, unable: say("match.bad-copy-status") };
  }
  if (copies.some((copy) => copy.unusable)) {
    const sentences = [say("receipts.unusable"), say("receipts.unusable-why")];
    return { items, tone: "error", sentences, unable: say("match.bad-copy-status") };
  }
  if (verdict && verdict !== served) return { verdict, items, tone: verdict, sentences: sentencesFor(judged) };
  return { verdict, items, sentences: limited && byId("verdict").dataset.served === "verified" && verdict && sentencesFor(judged) };
}

function summary(copies, readable, confirmed, limited) {
  const live = state.checked.record.status === "playing";
  const remembered = copies.find((copy) => copy.seenAt);
  const committed = copies.find((copy) => copy.own.commitment);
  if (copies.some((copy) => differences(copy).length)) return say("match.copy-differs");
  if (!readable) return say("match.memory-unreadable");
  if (live && remembered) return say(state.stored ? "match.remembering" : "match.not-remembering");
  if (committed && limited) return say("match.may-be-chosen");
  if (remembered && confirmed) {
    const claim = remembered.allSeenAt ? (remembered.record.rolls.length ? "dice" : "mines") : "partly";
    return say(`match.claims.${claim}`, { time: when(remembered.allSeenAt || remembered.seenAt) });
  }
  return committed ? say(`match.copy-agrees.${committed.source}`) : unproven;
}

// The one check in the list that the server cannot make.
function drawCameFirst(copies) {
  const compared = copies.filter((copy) => copy.own.commitment).map((copy) => copy.findings);
  const outcome = compared.flat().some(({ code }) => code === "own-commitment") ? "no" : compared.length ? "yes" : "absent";
  byId("came-first").dataset.check = outcome === "absent" ? "open" : outcome;
  byId("came-first").textContent = say(`checks.commitment-first.${outcome}`);
}
