// Runs the verifier on the page's record, and holds the server's verdict, seeds and dice against the result.
import { judge } from "../../core/verdict.js";
import { readRecord } from "../../core/reader.js";
import { trim } from "../../core/record.js";
import { byId, element, tileState, visible } from "../shared/dom.js";
import { say } from "../shared/words.js";

// `result` is missing where the browser cannot compute or a script is `unloaded`, and `record` where it cannot even read.
// `options` are those of readRecord().
export async function checkPage(options) {
  let record, result;
  try {
    record = await readRecord(JSON.parse(byId("record").textContent), options);
    result = await judge(record);
  } catch (error) {
    // Reading may take a scheme's script, and its hashes, so not every error in it is the record's.
    const invalid = !record && (error instanceof SyntaxError || error.name === "InvalidRecord");
    if (invalid) return { why: say("match.bad-record"), disagreements: [say("match.bad-record")] };
    return { record, why: say("verdict.no-crypto"), unloaded: Boolean(globalThis.crypto?.subtle), disagreements: [] };
  }
  const disagreements = [...compareFields(result), ...(record.rolls ? compareRolls(result) : compareBoard(result))];
  const served = byId("server-verdict").dataset.verdict;
  if (result.verdict !== served) {
    const names = { server: say(`verdict.names.${served}`), browser: say(`verdict.names.${result.verdict}`) };
    disagreements.unshift(say("match.other-verdict", names));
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
  const wrong = shown.some((field) => field.textContent !== visible(field.dataset.field.split(".").reduce((part, key) => part?.[key], expected)));
  const missing = ["commitment", "serverSeed"].some(
    (name) => record[name] && !shown.some((field) => field.dataset.field === name),
  );
  const names = [...document.querySelectorAll("#about bdi:not([data-field])")];
  const misnamed = names.some((name, index) => !isNamed(record.players?.[index], name.textContent));
  return wrong || missing || misnamed ? [say("match.other-seed")] : [];
}

// The table leaves out what two long names have in common.
function isNamed({ name = "" } = {}, shown = "") {
  const [, start, end] = shown.match(/^(..)…(.+)$/su) ?? [];
  return !trim(name) || shown === visible(name) || (end && visible(name).startsWith(start) && visible(name).endsWith(end));
}

// Gives a second tick to each row that is the record's and that the seeds confirm.
export function compareRolls({ record, computed, findings }) {
  const { dataset } = byId("tables");
  const start = Number(dataset.start);
  const count = Math.max(computed.rolls?.length ?? 0, record.rolls.length);
  const most = Math.min(count, start + Number(byId("outcomes").dataset.perPage));
  const isShown = (index) => !("oneGame" in dataset) || record.rolls[index]?.game === record.rolls[start]?.game;
  let end = start;
  while (end < most && isShown(end)) end++;
  const rows = document.querySelectorAll(".rolls tbody tr:not(.opened):not(.missing):not(.void)");
  if (rows.length !== end - start || (count && !rows.length)) return [say("match.other-rows")];
  if (!namesVoids(findings)) return [say("match.other-rows")];
  const faulted = new Set(findings.filter((found) => found.level === "fail").map((found) => found.n));
  const shows = (cell, dice) =>
    (cell?.textContent ?? "") === (dice ?? []).join(" ") &&
    (dice ?? []).every((die, index) => cell.children[index]?.className === `d${die}`);
  const tick = element("span", { role: "img", "aria-label": say("verdict.confirmed") }, "✓");
  const disagreements = [];
  for (const [index, row] of rows.entries()) {
    const [roll, fair] = [record.rolls[start + index], computed.rolls?.[start + index]];
    const [number, player, recorded, recomputed, check] = row.cells;
    const { n, seat } = roll ?? fair;
    const named = isNamed(record.players?.[seat - 1], player.querySelector("bdi")?.textContent);
    if (number.textContent !== String(n) || !named || !shows(recorded, roll?.dice) || !shows(recomputed, fair?.dice)) {
      row.classList.add("wrong");
      disagreements.push(say("match.other-roll", { n }));
    } else if (faulted.has(n)) {
      row.classList.add("wrong");
    } else if (roll && fair?.dice) {
      row.dataset.browser = "confirmed";
      check.append(tick.cloneNode(true));
    }
  }
  byId("second-tick")?.removeAttribute("hidden");
  return disagreements;
}

// Whether the first screen names the first three void rolls, and the page no others.
function namesVoids(findings) {
  const voids = findings.filter(({ code }) => code === "roll-voided").map(({ n, params }) => `${n} ${params.seat}`);
  const named = (within) => [...document.querySelectorAll(`${within} [data-void]`)].map(({ dataset }) => dataset.void);
  return named("#voids").join() === voids.slice(0, 3).join() && named(".void").every((one) => voids.includes(one));
}

function compareBoard({ record, computed }) {
  const wrong = [...document.querySelectorAll(".board td")].some(
    (cell, tile) => cell.dataset.tile !== tileState(tile, record.minePositions, computed.minePositions),
  );
  return wrong ? [say("match.other-mines")] : [];
}
