// Runs the verifier on the page's record, and holds the server's verdict, seeds and dice against the result.
import { readRecord } from "../core/reader.js";
import { verify } from "../core/verdict.js";
import { byId, element, fill, tileState, visible } from "./dom.js";
import { listItems, problemsIn, sayFinding, sayRefusal, sentencesFor } from "./findings.js";
import { say } from "./words.js";

const server = byId("server-verdict");
const inFile = "prefix" in byId("headline").dataset;
const DISAGREEMENT = inFile ? ["match.file-disagrees", "match.file-disagrees-why"] : ["match.disagree", "match.disagree-why"];
const served = {
  tone: byId("verdict").dataset.tone,
  sentences: [byId("headline").textContent, byId("reason").textContent],
  label: server.textContent,
};

// `result` is missing where the browser cannot compute, and `record` where it cannot even read.
export async function checkPage() {
  let record;
  try {
    record = readRecord(JSON.parse(byId("record").textContent));
  } catch (error) {
    return { why: say("match.bad-record"), disagreements: [error.name === "InvalidRecord" ? sayRefusal(error.params) : say("match.bad-record")] };
  }
  let result;
  try {
    result = await verify(record);
  } catch {
    return { record, why: globalThis.crypto?.subtle ? say("match.not-loaded") : say("verdict.no-crypto"), disagreements: [] };
  }
  const disagreements = [...compareFields(result), ...(record.rolls ? compareRolls(result) : compareBoard(result))];
  if (result.verdict !== server.dataset.verdict) {
    const said = { server: say(`verdict.names.${server.dataset.verdict}`), browser: say(`verdict.names.${result.verdict}`) };
    disagreements.unshift(say("match.other-verdict", said), ...problemsIn(result.findings).map(sayFinding));
  }
  return { record, result, disagreements };
}

function compareFields({ record, computed }) {
  const expected = {
    ...record,
    seed1: record.players?.[0]?.clientSeed,
    seed2: record.players?.[1]?.clientSeed,
    computedCommitment: computed.commitment,
    minePositions: (record.minePositions ?? []).join(", "),
    computedMines: (computed.minePositions ?? []).join(", "),
  };
  const shown = [...document.querySelectorAll("[data-field]")];
  const wrong = shown.some((field) => field.textContent !== visible(expected[field.dataset.field]));
  const missing = ["commitment", "serverSeed"].some(
    (name) => record[name] && !shown.some((field) => field.dataset.field === name),
  );
  return wrong || missing ? [say("match.other-seed")] : [];
}

// Gives a second tick to each row that is the record's and that the seeds confirm.
function compareRolls({ record, computed, findings }) {
  const start = Number(byId("outcomes").dataset.start);
  const count = (computed.rolls ?? record.rolls).length;
  const rows = document.querySelectorAll(".rolls tbody tr:not(.opened)");
  if (rows.length !== Math.min(count - start, Number(byId("outcomes").dataset.perPage))) return [say("match.other-rows")];
  const faulted = new Set(findings.filter((found) => found.level === "fail").map((found) => found.n));
  const shows = (cell, dice = []) =>
    (cell?.textContent ?? "") === dice.join(" ") &&
    dice.every((die, index) => cell.children[index]?.className === `d${die}`);
  const tick = element("span", { role: "img", "aria-label": say("verdict.confirmed") }, "✓");
  const disagreements = [];
  for (const [index, row] of rows.entries()) {
    const [roll, fair] = [record.rolls[start + index], computed.rolls?.[start + index]];
    const [number, player, recorded, recomputed, check] = row.cells;
    const { n, seat } = roll ?? fair;
    const name = record.players?.[seat - 1]?.name;
    const named = !name?.trim() || player.querySelector("bdi")?.textContent === visible(name);
    if (number.textContent !== String(n) || !named || !shows(recorded, roll?.dice) || !shows(recomputed, fair?.dice)) {
      row.classList.add("wrong");
      disagreements.push(say("match.other-roll", { n }));
    } else if (faulted.has(n)) {
      row.classList.add("wrong");
    } else if (roll && fair) {
      row.dataset.browser = "confirmed";
      check.append(tick.cloneNode(true));
    }
  }
  byId("second-tick")?.removeAttribute("hidden");
  return disagreements;
}

function compareBoard({ record, computed }) {
  const wrong = [...document.querySelectorAll(".board td")].some(
    (cell, tile) => cell.dataset.tile !== tileState(tile, record.minePositions, computed.minePositions),
  );
  return wrong ? [say("match.other-mines")] : [];
}

// `judged` is the result with the own copies added, and `unreadCopy` says why one of them could not be.
export function showVerdict({ result, why, disagreements }, judged, unreadCopy) {
  const verdict = judged?.verdict;
  const alarming = verdict === "failed" || verdict === "differs" || server.dataset.verdict === "failed";
  let [tone, sentences, messages] = [served.tone, served.sentences, []];
  if (disagreements.length) {
    [tone, sentences, messages] = ["failed", DISAGREEMENT.map((key) => say(key)), disagreements];
  } else if (unreadCopy && !alarming) {
    [tone, sentences, messages] = ["error", [say("match.bad-copy"), say("match.bad-copy-why")], [unreadCopy]];
  } else if (verdict && verdict !== server.dataset.verdict && server.dataset.verdict !== "failed") {
    const fromCopies = judged.findings.filter((found) => found.code.startsWith("own-"));
    [tone, sentences, messages] = [verdict, sentencesFor(judged), [...new Set(fromCopies.map(sayFinding))]];
  } else if (result) {
    // The browser has now said it too, so it need not be labelled as the server's.
    sentences = [served.sentences[0].replace(byId("headline").dataset.prefix ?? "", ""), served.sentences[1]];
  }
  byId("verdict").dataset.tone = tone;
  [byId("headline").textContent, byId("reason").textContent] = sentences;
  fill(byId("browser-findings"), ...listItems(messages));
  byId("browser-findings").hidden = !messages.length;
  server.textContent = tone === "differs" && server.dataset.verdict === "verified" ? say("match.record-only") : served.label;

  const unable = why ?? (unreadCopy && !alarming && say("match.bad-copy-status"));
  byId("browser-verdict").textContent = unable || (disagreements.length && verdict === server.dataset.verdict
    ? say("match.not-this-page")
    : say(`verdict.names.${verdict}`));
  byId("browser-verdict").dataset.verdict = unable ? "unavailable" : verdict;
  byId("browser-verdict").classList.toggle("disputed", disagreements.length > 0);
}
