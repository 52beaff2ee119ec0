// Reads dice as people write them down. fairpage/checkform/dice.py does the same on the server.
import { last } from "../../core/record.js";
import { MAX_ROLLS } from "../../core/rollreader.js";
import { normalized } from "../shared/text.js";
import { say } from "../shared/words.js";

const JOINER = " ?[-\u2010-\u2015\u2212:/x\u00d7] ?";
const SEPARATORS = ' \t,;.:|"()[\\]\u060c\u061b\u3001\u3002';
const LIST_NUMBER = /^[0-9]+[.)][ \t]+(?=[0-9([])/;
const TOKEN = new RegExp(
  `(?<pair>[1-6](?:${JOINER})?[1-6](?![0-9])|[1-6][ ,;\t\u060c\u3001]+[1-6](?![0-9]|${JOINER}[0-9]))` +
    `|[${SEPARATORS}]+|(?<other>[^${SEPARATORS}]{1,20})`,
  "gu",
);
// What follows the word "game". A number with a mark after it, as in "Game 1: 6-3", can only be the game's.
const MARKED_NUMBER = new RegExp(`^ *#?([0-9]{1,9}) ?(?:[:.)](?=[ \t]|$|[1-6](?:${JOINER})?[1-6])|[-\u2013](?= [1-6]\\S))`);
const BARE_NUMBER = new RegExp(`^ *#?([0-9]{1,9})(?![0-9]|${JOINER}[0-9])`);
const PAIR_FIRST = /^ *[1-6][ ,]*[1-6](?![0-9])/;

// What was understood, up to the first thing that was not. The word for "game" is the page's, or the English one.
export function readDice(text) {
  const typed = { games: [[]], hasGames: false, numbered: false, count: 0, complaint: null };
  const word = `${normalized(say("check.game-word")).toLowerCase().replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}|game`;
  const heading = new RegExp(word);
  const numberFirst = new RegExp(`^(?:\u7b2c ?|(?![1-6]{2} ))([0-9]{1,9})\\.? ?(?:${word}):?`); // "2. Spiel"
  for (const [index, line] of normalized(text).toLowerCase().split(/\r\n?|\n/).entries()) {
    const parts = line.trim().replace(numberFirst, "game $1: ").replace(LIST_NUMBER, "").split(heading);
    typed.complaint = readLine(typed, parts, index + 1);
    if (typed.complaint) break;
  }
  return typed;
}

// Adds a line's dice, and gives any complaint. Each part but the first came after the word "game".
function readLine(typed, parts, line) {
  const { games } = typed;
  for (const index of parts.keys()) {
    let part = parts[index];
    if (index) {
      const following = games.length + Math.sign(last(games).length);
      const stated = gameNumber(part, following, typed.numbered);
      const game = stated ? Number(stated[1]) : following;
      if (game !== games.length && game !== following) return say("check.game-missing", { line, stated: game, expected: following });
      if (game > games.length) games.push([]);
      Object.assign(typed, { hasGames: true, numbered: typed.numbered || Boolean(stated) });
      if (stated) part = part.slice(stated[0].length);
    }
    for (const { groups } of part.matchAll(TOKEN)) {
      if (groups.other) return say("check.bad-dice", { line, text: groups.other });
      if (!groups.pair) continue;
      if (typed.count === MAX_ROLLS) return say("check.too-many-rolls", { limit: MAX_ROLLS });
      last(games).push([Number(groups.pair[0]), Number(last(groups.pair))]);
      typed.count++;
    }
  }
  return null;
}

// Finds the game's number. What could be a roll, as in "game 44 63", is one unless that number is due.
function gameNumber(text, following, numbered) {
  const bare = BARE_NUMBER.exec(text);
  const due = bare && Number(bare[1]) === following && (numbered || following < 10);
  return MARKED_NUMBER.exec(text) ?? (due || !PAIR_FIRST.test(text) ? bare : null);
}
