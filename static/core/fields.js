// The rules for a record's keys and single values. A rule takes a value, and `broken` to call with what is wrong.
import { refuse, within } from "./errors.js";
import { trim } from "./record.js";
import { SCHEMES } from "./schemes/index.js";

const EMPTY_IS_ABSENT = ["commitment", "commitHash", "serverSeed", "seed"];
const MOST_FORMS = 3; // of one field's value. Each must be read, so more would multiply a record's cost.

export const compact = (object) => Object.fromEntries(Object.entries(object).filter((pair) => pair[1] != null));
export const foldedKey = (key) => key.replaceAll("_", "").toLowerCase();

// An object's fields, whose keys match ignoring letter case and underscores.
export function fieldsOf(object) {
  if (!object || typeof object !== "object" || Array.isArray(object)) refuse("not-an-object");
  const entries = Object.entries(object).map(([key, value]) => [foldedKey(key), value]);
  const valuesOf = (name) => {
    const wanted = lower(name);
    return entries
      .filter(([key, value]) => key === wanted && value != null)
      .map((pair) => pair[1])
      .filter((value) => value !== "" || !EMPTY_IS_ABSENT.includes(name));
  };
  const get = (name, rule, alias) => {
    const spelled = alias ? [name, alias].flatMap(valuesOf) : valuesOf(name);
    const forms = spelled.length > 1 ? [...new Map(spelled.map((form) => [JSON.stringify(form), form])).values()] : spelled;
    if (forms.length > MOST_FORMS) refuse("given-twice", name);
    const [first, ...others] = forms
      .map((value) => rule(value, (reason, params) => refuse(reason, name, params)))
      .filter((value) => value != null);
    if (others.some((other) => JSON.stringify(other) !== JSON.stringify(first))) refuse("given-twice", name);
    return first;
  };
  // For the fields that may never make a record invalid.
  const getIfReadable = (name, rule) => {
    try {
      return get(name, rule);
    } catch {
      return null;
    }
  };
  const need = (name, rule) => get(name, rule) ?? refuse("missing", name);
  const isTrue = (name) => getIfReadable(name, (value) => value === true) || null;
  return { get, getIfReadable, isTrue, need, has: (name) => valuesOf(name).length > 0 };
}

const lower = (value) => (typeof value === "string" ? value.toLowerCase() : value);

export const whole = (low = 0, high = Number.MAX_SAFE_INTEGER) => (value, broken) => {
  const number = typeof value === "string" && /^[0-9]+$/.test(value) ? Number(value) : value;
  if (Number.isInteger(number) && number >= low && number <= high) return Math.abs(number); // never -0
  return broken("not-whole", { low, high });
};

export const text = (limit) => (value, broken) => {
  if (typeof value !== "string") broken("not-text");
  if (value.length > 2 * limit || [...value].length > limit) broken("too-long", { limit });
  // TextEncoder would silently replace a lone surrogate.
  return /\p{Cs}/u.test(value) ? broken("broken-text") : value;
};

export const seed = (limit) => (value, broken) => text(limit)(value, broken) || null;

export const listing = (limit, readEntry) => (value, broken) => {
  if (!Array.isArray(value) || value.length > limit) broken("not-a-list", { limit });
  return value.map((entry, index) =>
    within(() => readEntry(entry), (cause) => broken("in-entry", { position: index + 1, cause })),
  );
};

const oneOf = (...choices) => (value, broken) => (choices.includes(value) ? value : broken("not-a-choice", { choices }));

export const matchId = (value, broken) =>
  text(200)(typeof value === "number" ? String(whole()(value, broken)) : value, broken);
export const scheme = (value, broken) => oneOf(...Object.keys(SCHEMES))(value, broken);
export const flag = (value, broken) => (typeof value === "boolean" ? value : broken("not-a-choice", { choices: ["true", "false"] }));
export const status = (value, broken) => oneOf("playing", "finished", "abandoned")(lower(value), broken);

export function commitment(value, broken) {
  const digits = typeof value === "string" ? trim(value).toLowerCase() : "";
  return /^[0-9a-f]{64}$/.test(digits) ? digits : broken("not-a-hash");
}

export function dice(value, broken) {
  const notDice = () => broken("not-dice");
  if (!Array.isArray(value) || value.length !== 2) notDice();
  return value.map((die) => whole(1, 6)(die, notDice));
}
