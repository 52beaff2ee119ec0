// What follows from a record in canonical form.
import { schemeOf } from "./schemes/index.js";

export const TERMS = ["matchId", "scheme", "firstRoll", "nonce", "mineCount", "tiles"];

// The record with all its terms spelled out. It leaves out `firstRoll` where the scheme allows no choice.
export const withTerms = (record) => (schemeOf(record).dealsMines ? record : { ...record, firstRoll: firstNumber(record) });

// Each roll's part in its game. With openings, a game begins with any number of ties and then the deciding roll.
export function rollKinds({ scheme, rolls = [] }) {
  let opening;
  return rolls.map(({ game, dice }, index) => {
    if (!index || game !== rolls[index - 1].game) opening = schemeOf({ scheme })?.hasOpenings;
    if (!opening) return "turn";
    opening = isDouble(dice);
    return opening ? "tie" : "opening";
  });
}

// The seat that has no seed, if just one of two listed players has none.
export const seedlessSeat = (record) =>
  record.players?.length === 2 && playerSeeds(record).length === 1 && (record.players[0].clientSeed ? 2 : 1);

// Python's strip() knows a few kinds of white space that trim() does not, and both verifiers must ignore the same.
export function trim(text) {
  const blanked = text.replace(/[\x1c-\x1f\x85]/g, " "); // oxlint-disable-line no-control-regex
  return text.slice(blanked.length - blanked.trimStart().length, blanked.trimEnd().length);
}

// What apps and browsers put after any address, whether or not it has a fragment already.
const ADDED = /(^|[&?#])(amp;)*(_=_|(utm_\w+|\w*clid|igshid|mc_[ce]id|xtor)=[^&#]*)|:~:[^&]*/gi;
// Even a misspelt or mangled copy has one of these.
const TRACE_OF_COPY = /com+it|see[dn]|seat|receipt|match|scheme|first|nonce|mine|tiles|chains|voids|[0-9a-f]{32}/i;

// A link's fragment without its "#" and what apps add. Empty if that is a place on the page, or some other program's note.
export function copyIn(fragment) {
  const rest = fragment.replace(ADDED, "");
  return TRACE_OF_COPY.test(rest) && !/^[\w-]*$/.test(trim(rest)) ? rest : "";
}

export function parsedOrNull(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

// Whether the server seed would give away outcomes to come.
export const seedIsSecret = (record) => record.status === "playing" || Boolean(record.seedInUse);

export const last = (items = []) => items[items.length - 1];
export const firstNumber = (record) => record.firstRoll ?? 1;
export const nextNumber = (record) => (last(record.rolls)?.n ?? firstNumber(record) - 1) + 1;
export const playerSeeds = ({ players }) => (players ?? []).flatMap((player) => player.clientSeed ?? []);
export const isDouble = ([first, second]) => first === second;
export const samePair = ([a, b], [c, d]) => (a === c && b === d) || (a === d && b === c);
