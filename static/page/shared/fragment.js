// Writes own copies into a link's fragment, as core/fragment.js reads them.
import { readFragment } from "../../core/fragment.js";

// A mail program would take a final full stop for the sentence's.
export function writeFields(fields) {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  return String(new URLSearchParams(given)).replace(/[.*](?=&|$)/g, (sign) => (sign === "." ? "%2E" : "%2A"));
}

// The fragment with each of these copies that it does not hold yet, under a number of its own.
export function withCopies(fragment, copies) {
  const present = readFragment(fragment).copies.map(({ own }) => own);
  const isPresent = (copy) => present.some((own) => Object.entries(copy).every(([name, value]) => value == null || own[name] === value));
  const numbers = [...fragment.matchAll(/\.(\d+)=/g)].map(([, number]) => Number(number));
  const first = fragment ? Math.max(1, ...numbers) + 1 : 1;
  const added = copies.filter((copy) => !isPresent(copy)).map((copy, index) => {
    const suffix = first + index > 1 ? `.${first + index}` : "";
    return writeFields(Object.fromEntries(Object.entries(copy).map(([name, value]) => [name + suffix, value])));
  });
  return [fragment, ...added].filter(Boolean).join("&");
}
