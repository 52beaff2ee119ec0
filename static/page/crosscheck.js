// Runs the verifier on the page's record, and holds the server's verdict, seeds and dice against the result.
import { readRecord } from "../core/record.js";
import { verify } from "../verifier.js";
import { byId, element, fill, listItems, problemsIn, sentencesFor, tileState, visible, words } from "./dom.js";

const server = byId("server-verdict");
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
    return { why: words.badRecord, disagreements: [error.name === "InvalidRecord" ? error.message : words.badRecord] };
  }
  let result;
  try {
    result = await verify(record);
  } catch {
    return { record, why: globalThis.crypto?.subtle ? words.notLoaded : words.noCrypto, disagreements: [] };
  }
  const disagreements = [...compareFields(result), ...(record.rolls ? compareRolls(result) : compareBoard(result))];
  if (result.verdict !== server.dataset.verdict) {
    const said = { server: words.verdicts[server.dataset.verdict], browser: words.verdicts[result.verdict] };
    disagreements.unshift(fill(words.otherVerdict, said), ...problemsIn(result.findings).map(messageOf));
  }
  return { record, result, disagreements };
}

const messageOf = (finding) => finding.message;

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
  return wrong || missing ? [words.otherSeed] : [];
}

// Gives a second tick to each row that is the record's and that the seeds confirm.
function compareRolls({ record, computed, findings }) {
  const start = Number(byId("outcomes").dataset.start);
  const count = (computed.rolls ?? record.rolls).length;
  const rows = document.querySelectorAll(".rolls tbody tr:not(.opened)");
  if (rows.length !== Math.min(count - start, Number(byId("outcomes").dataset.perPage))) return [words.otherRows];
  const faulted = new Set(findings.filter((found) => found.level === "fail").map((found) => found.n));
  const shows = (cell, dice = []) =>
    (cell?.textContent ?? "") === dice.join(" ") &&
    dice.every((die, index) => cell.children[index]?.className === `d${die}`);
  const tick = element("span", { role: "img", "aria-label": words.confirmed }, "✓");
  const disagreements = [];
  for (const [index, row] of rows.entries()) {
    const [roll, fair] = [record.rolls[start + index], computed.rolls?.[start + index]];
    const [number, player, recorded, recomputed, check] = row.cells;
    const { n, seat } = roll ?? fair;
    const name = record.players?.[seat - 1]?.name;
    const named = !name?.trim() || player.querySelector("bdi")?.textContent === visible(name);
    if (number.textContent !== String(n) || !named || !shows(recorded, roll?.dice) || !shows(recomputed, fair?.dice)) {
      row.classList.add("wrong");
      disagreements.push(fill(words.otherRoll, { n }));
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
  return wrong ? [words.otherMines] : [];
}

// `judged` is the result with the own copies added, and `unreadCopy` says why one of them could not be.
export function showVerdict({ result, why, disagreements }, judged, unreadCopy) {
  const verdict = judged?.verdict;
  const alarming = verdict === "failed" || verdict === "differs" || server.dataset.verdict === "failed";
  let [tone, sentences, messages] = [served.tone, served.sentences, []];
  if (disagreements.length) {
    [tone, sentences, messages] = ["failed", [words.disagree, words.disagreeWhy], disagreements];
  } else if (unreadCopy && !alarming) {
    [tone, sentences, messages] = ["error", [words.badCopy, words.badCopyWhy], [unreadCopy]];
  } else if (verdict && verdict !== server.dataset.verdict && server.dataset.verdict !== "failed") {
    const fromCopies = judged.findings.filter((found) => found.code.startsWith("own-"));
    [tone, sentences, messages] = [verdict, sentencesFor(judged), [...new Set(fromCopies.map(messageOf))]];
  } else if (result) {
    // The browser has now said it too, so it need not be labelled as the server's.
    sentences = [served.sentences[0].replace(byId("headline").dataset.prefix ?? "", ""), served.sentences[1]];
  }
  byId("verdict").dataset.tone = tone;
  [byId("headline").textContent, byId("reason").textContent] = sentences;
  byId("browser-findings").replaceChildren(...listItems(messages));
  byId("browser-findings").hidden = !messages.length;
  server.textContent = tone === "differs" && server.dataset.verdict === "verified" ? words.recordOnly : served.label;

  const unable = why ?? (unreadCopy && !alarming && words.badCopyStatus);
  byId("browser-verdict").textContent = unable || (disagreements.length && verdict === server.dataset.verdict
    ? words.notThisPage
    : words.verdicts[verdict]);
  byId("browser-verdict").dataset.verdict = unable ? "unavailable" : verdict;
  byId("browser-verdict").classList.toggle("disputed", disagreements.length > 0);
}
