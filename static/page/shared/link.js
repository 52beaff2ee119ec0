// Takes a link to a match out of the sentence around it. fairpage/links/address.py is its twin.
import { withoutInvisible } from "./text.js";

const CLOSERS = /[.,;:!?)\]'…،؟]+$/;
// No address has these unescaped. The pair of brackets is Markdown's.
const BETWEEN_WORDS = /[\s<>"`“”„«»‘’「」（）。、，！？]|\]\(/;
const NAMES_A_MATCH = /[?&]match=|\/audit\//;
const WORDS_BEFORE = /^[^/]*?(?=https?:\/\/)|^[('[]+(?!:)/i;

export const withoutClosers = (address) => address.replace(CLOSERS, "");

// Empty unless the text links to just one match. Punctuation stays at the end, since an id may end so.
export function addressIn(text) {
  const words = withoutInvisible(text).split(BETWEEN_WORDS);
  const addresses = words.filter((word) => word.includes("/") && NAMES_A_MATCH.test(word)).map((word) => word.replace(WORDS_BEFORE, ""));
  return new Set(addresses.map(withoutClosers)).size === 1 ? addresses[0] : "";
}
