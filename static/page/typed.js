// Makes a record from what a visitor typed, pasted or chose. fairpage/inputs/typed.py does the same on the server.
import { numberedPastTies, rollerFor } from "./hints.js";
import { readRecord } from "../core/reader.js";
import { last } from "../core/record.js";
import { utf8 } from "../core/schemes/sha256.js";
import { say } from "./words.js";

const MAX_BYTES = 4 * 1024 * 1024;
const LONGEST_FIELD = 400000;
const ROLLS_BY_DEFAULT = 20;
const LIST_NUMBER = /^[0-9]+[.)]\s+(?=[0-9([])/;
const JOINER = "[-–:/x]";
const TOKEN = new RegExp(
  `(?<game>game(?: ?[0-9]+(?![0-9]| ?${JOINER} ?[0-9]\\b)|(?![a-z])))` +
    `|(?<pair>[1-6](?: ?${JOINER} ?)?[1-6](?![0-9])|[1-6][ ,;\\t]+[1-6](?![0-9]| ?${JOINER} ?[0-9]))` +
    '|[\\s,;.:|"()[\\]]+|(?<other>.)',
  "gi",
);

export class InvalidForm extends Error {}

function refuse(message) {
  throw new InvalidForm(message);
}

export async function typedRecord(fields) {
  const filled = Object.entries(fields).map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  if (filled.some(([, value]) => value.length > LONGEST_FIELD)) refuse(say("check.too-long"));
  const given = { clientSeed: "", status: "finished", ...Object.fromEntries(filled) };
  if (!given.serverSeed) refuse(say("check.need-seed"));
  if (given.matchId?.includes("/")) refuse(say("check.link-as-id"));
  if (given.scheme === "mines-shake256") {
    if (!given.mineCount && !given.minePositions) refuse(say("check.need-mines"));
    return readRecord({ ...given, minePositions: given.minePositions?.match(/[^\s,;[\]]+/g) });
  }
  const rolls = [...readDice(given.dice ?? "")];
  const record = readRecord({ turnCount: rolls.length ? null : ROLLS_BY_DEFAULT, ...given, rolls });
  // People do not write down a tied opening, since nobody plays it.
  return numberedPastTies(record, await rollerFor(record, utf8(record.serverSeed)));
}

function* readDice(text) {
  let [game, hasRolls] = [1, false];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    for (const { groups } of line.trim().replace(LIST_NUMBER, "").matchAll(TOKEN)) {
      if (groups.other) refuse(say("check.bad-dice", { line: index + 1 }));
      if (groups.pair) {
        hasRolls = true;
        yield { game, dice: [groups.pair[0], last(groups.pair)] };
      } else if (groups.game && hasRolls) {
        [game, hasRolls] = [game + 1, false];
      }
      if (Number(groups.game?.slice("game".length)) > game) refuse(say("check.game-missing", { line: index + 1 }));
    }
  }
}

export async function wholeRecord({ record, file }) {
  const pasted = record.trim();
  if (Boolean(pasted) === Boolean(file.name)) refuse(pasted ? say("check.not-both") : say("check.need-record"));
  if ((pasted ? utf8(pasted).length : file.size) > MAX_BYTES) refuse(say("refusals.too-large"));
  const text = pasted || (await textOf(file));
  if (text.trimStart().startsWith("<")) refuse(say("records.web-page"));
  // A name saved in another encoding would do no harm, but a seed would fail an honest match.
  if (!pasted && text.includes("\ufffd")) refuse(say("refusals.not-utf-8"));
  try {
    return JSON.parse(text);
  } catch {
    return refuse(say("check.not-json")); // the parser's own message quotes the text, which may hold a live seed
  }
}

// Unlike file.text(), a FileReader follows a byte-order mark.
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result));
    reader.addEventListener("error", () => reject(new InvalidForm(say("check.file-gone"))));
    reader.readAsText(file);
  });
}
