// The single fields of the check form, and what is said at each. fairpage/checkform/fields.py does the same on the server.
import { trim } from "../../core/record.js";
import { MAX_ROLLS } from "../../core/rollreader.js";
import { normalized, withoutInvisible } from "../shared/text.js";
import { say } from "../shared/words.js";

const LONGEST = { serverSeed: 1024, clientSeed: 2049, matchId: 200, dice: 20 * MAX_ROLLS };
const LONGEST_OTHERWISE = 4000;
const MOST_ROUNDS = 1000;
const NONCES = /^([0-9]{1,20})(?: *(?:[-\u2010-\u2015\u2212~\u301c]|\.\.) *([0-9]{1,20}))?$/;
const TWO_SEEDS = /^([0-9a-f]{8,})[ ,;+/|]+([0-9a-f]{8,})$/; // drawn ones, with something else than a colon between

// Reads the fields. A complaint stops the check. A remark says how a field was read, or what it lacks.
export class Form {
  constructor(given) {
    Object.assign(this, { given, complaints: {}, remarks: [], rounds: [] });
  }

  complain(name, message) {
    this.complaints[name] ??= message;
  }

  remarkOn(name, slips) {
    this.remarks.push(...slips.map((slip) => [name, say(`check.tidied.${slip}`)]));
  }

  // The field's trimmed text, which is empty if it is too long.
  text(name, needed = false) {
    const [text, limit] = [trim(this.given[name] ?? ""), LONGEST[name] ?? LONGEST_OTHERWISE];
    if (text.length > 2 * limit || [...text].length > limit) this.complain(name, say("check.too-long", { limit }));
    else if (trim(withoutInvisible(text))) return text;
    else if (needed) this.complain(name, say(`check.need.${name}`));
    return "";
  }

  number(name, low, high, needed = false) {
    const digits = trim(normalized(this.text(name, needed)));
    if (/^[0-9]{1,20}$/.test(digits) && low <= Number(digits) && Number(digits) <= high) return Number(digits);
    if (digits) this.complain(name, say("check.not-a-number", { low, high }));
    return null;
  }

  // Reads "7" or "0-49", which includes both ends. Empty where there is a complaint.
  nonces() {
    const given = NONCES.exec(trim(normalized(this.text("nonce", true))));
    const [first, last] = [Number(given?.[1]), Number(given?.[2] ?? given?.[1])];
    if (!(first <= last && last <= Number.MAX_SAFE_INTEGER)) this.complain("nonce", say("check.not-nonces"));
    else if (last - first >= MOST_ROUNDS) this.complain("nonce", say("check.too-many-rounds", { limit: MOST_ROUNDS }));
    else return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    return [];
  }

  commitment() {
    const [digits, slips] = tidied("commitment", this.text("commitment"));
    this.remarkOn("commitment", slips);
    const other = /[^0-9a-fA-F]/u.exec(digits);
    if (other) this.complain("commitment", say("check.not-hex", { text: other[0] }));
    else if (digits && digits.length !== 64) this.complain("commitment", say("check.hash-length", { count: digits.length }));
    return digits.toLowerCase() || null;
  }

  tiles(tiles) {
    const positions = [];
    for (const word of normalized(this.text("minePositions")).match(/[^\s,;.()[\]\u060c\u3001]+/g) ?? []) {
      const tile = /^[0-9]{1,9}$/.test(word) ? Number(word) : Infinity;
      if (tile >= tiles) this.complain("minePositions", say("check.off-board", { text: word.slice(0, 20), high: tiles - 1 }));
      else if (positions.includes(tile)) this.complain("minePositions", say("check.tile-twice", { tile }));
      else positions.push(tile);
    }
    return positions;
  }
}

// A hash, seed or id without what copying or typing may have added, and the names of those slips.
export function tidied(name, text) {
  const slips = [];
  for (const [slip, mend] of Object.entries({ invisible: (given) => trim(withoutInvisible(given)), ...menders(name, text) })) {
    const mended = mend(text);
    if (mended !== text) slips.push(slip);
    text = mended;
  }
  return [text, slips];
}

const ungrouped = (text) => text.replace(/[\s:-]/g, "");
const withoutPrefix = (text) => text.replace(/^0x/i, "");

function menders(name, text) {
  if (name === "matchId") return { digits: normalized };
  if (name === "clientSeed") return { spaces: (seeds) => seeds.replace(TWO_SEEDS, "$1:$2").split(":").map(trim).join(":") };
  // A server seed may be any text, so it is taken for a hash only where that leaves one.
  const isHash = name === "commitment" || /^[0-9a-f]{64}$/i.test(withoutPrefix(ungrouped(normalized(text))));
  return isHash ? { digits: normalized, spaces: ungrouped, prefix: withoutPrefix } : {};
}
