// Decodes a record's JSON. JSON.parse alone would keep only the last value of a repeated key.
import { refuse } from "./errors.js";

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;
const MOST_SPELLINGS = 5;

// Throws a SyntaxError, whose message may quote the text, at what is not JSON.
export function decodeJson(text) {
  let keys = 0;
  const numbered = text.replace(STRING, (string, colon) => (colon ? `"${keys++} ${string.slice(1)}` : string));
  try {
    return JSON.parse(numbered, (_, value) => (value?.constructor === Object ? withRepeats(value) : value));
  } catch (error) {
    if (error instanceof SyntaxError) throw error;
    return refuse("too-deep");
  }
}

// A repeated key's other values go under other spellings of it, so that `fieldsOf` sees them all.
function withRepeats(numbered) {
  const pairs = Object.entries(numbered).map(([key, value]) => [key.slice(key.indexOf(" ") + 1), value]);
  const fields = new Map(pairs);
  for (const [key, value] of fields.size < pairs.length ? pairs : []) {
    const spellings = Array.from({ length: MOST_SPELLINGS }, (_, underscores) => key + "_".repeat(underscores));
    const free = spellings.find((one) => !fields.has(one) || JSON.stringify(fields.get(one)) === JSON.stringify(value));
    if (free !== undefined) fields.set(free, value);
  }
  return Object.fromEntries(fields);
}
