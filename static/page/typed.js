// Makes a record from what a visitor typed, pasted or chose. fairpage/inputs/typed.py does the same on the server.
import { numberedPastTies, rollerFor } from "./hints.js";
import { InvalidRecord, readRecord } from "../core/record.js";
import { utf8 } from "../core/schemes/sha256.js";
import { fill, words } from "./dom.js";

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

function refuse(message) {
  throw new InvalidRecord("form", message);
}

export async function typedRecord(fields) {
  const filled = Object.entries(fields).map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  if (filled.some(([, value]) => value.length > LONGEST_FIELD)) refuse(words.tooLong);
  const given = { clientSeed: "", status: "finished", ...Object.fromEntries(filled) };
  if (!given.serverSeed) refuse(words.needSeed);
  if (given.matchId?.includes("/")) refuse(words.linkAsId);
  if (given.scheme === "mines-shake256") {
    if (!given.mineCount && !given.minePositions) refuse(words.needMines);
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
      if (groups.other) refuse(fill(words.badDice, { line: index + 1 }));
      if (groups.pair) {
        hasRolls = true;
        yield { game, dice: [groups.pair[0], groups.pair.at(-1)] };
      } else if (groups.game && hasRolls) {
        [game, hasRolls] = [game + 1, false];
      }
      if (Number(groups.game?.slice("game".length)) > game) refuse(fill(words.gameMissing, { line: index + 1 }));
    }
  }
}

export async function wholeRecord({ record, file }) {
  const pasted = record.trim();
  if (Boolean(pasted) === Boolean(file.name)) refuse(pasted ? words.notBoth : words.needRecord);
  if ((pasted ? utf8(pasted).length : file.size) > MAX_BYTES) refuse(words.tooLarge);
  const text = pasted || (await textOf(file));
  if (text.trimStart().startsWith("<")) refuse(words.webPage);
  // A name saved in another encoding would do no harm, but a seed would fail an honest match.
  if (!pasted && text.includes("\ufffd")) refuse(words.notUtf8);
  try {
    return JSON.parse(text);
  } catch {
    return refuse(words.notJson); // the parser's own message quotes the text, which may hold a live seed
  }
}

// Unlike file.text(), a FileReader follows a byte-order mark.
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result));
    reader.addEventListener("error", () => reject(new InvalidRecord("file", words.fileGone)));
    reader.readAsText(file);
  });
}
