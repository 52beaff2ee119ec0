// Takes a link to a match out of the sentence around it. fairpage/links/address.py is its twin.
import { withoutInvisible } from "./text.js";

const CLOSERS = /[.,;:!?)\]'…،؟]+$/;
// No address has these unescaped. The pair of brackets is Markdown's.
const BETWEEN_WORDS = /[\s<>"`“”„«»‘’「」（）。、，！？]|\]\(/;
const NAMES_A_MATCH = /[?&]match=|\/audit\//;
const WORDS_BEFORE = /^[^/]*?(?=https?:\/\/)|^[('[]+(?!:)/i;
// The last field of a fragment, where that is a seed which somebody chose and no sentence's punctuation ends.
const CHOSEN_SEED = /^(amp;)*(client|typed)[_-]?seed=(?![0-9a-f]{32})(.*[^.,;:!?])?$/i;

export const withoutClosers = (address) => address.replace(CLOSERS, "");

// Empty unless the text links to just one match. Punctuation stays at the end, since an id may end so.
export function addressIn(pasted) {
  const text = withoutInvisible(pasted).trim();
  const words = text.split(BETWEEN_WORDS);
  const addresses = words.filter((word) => word.includes("/") && NAMES_A_MATCH.test(word)).map((word) => word.replace(WORDS_BEFORE, ""));
  // A seed may hold spaces and quotes, so a line that starts with its link goes on with the seed.
  const leads = addresses.length === 1 && addresses[0] === words[0] && !text.includes("\n");
  if (leads && CHOSEN_SEED.test(words[0].replace(/^[^#]*#?/, "").split("&").pop())) return text;
  return new Set(addresses.map(withoutClosers)).size === 1 ? addresses[0] : "";
}
