// Reads the own copies in a link's fragment. A part that is not understood is said, never dropped.
import { InvalidRecord } from "./errors.js";
import { foldedKey } from "./fields.js";
import { readOwn } from "./own-reader.js";
import { copyIn, TERMS } from "./record.js";

const FIELDS = ["commitment", "commitHash", "clientSeed", "seat", "receipt", "seed1", "seed2", "dealtSeed", "seedUsed", "seenRoll", "chains", "voids", ...TERMS];
// The keys of each further copy end in its number. The match page keeps a typed copy beside them.
const SUFFIXES = ["", ...Array.from({ length: 19 }, (_, index) => `.${index + 2}`)];
const KEYS = [...SUFFIXES.flatMap((suffix) => FIELDS.map((field) => field + suffix)), "typedCommitment", "typedSeed"];

// Gives the fields as understood, the copies as { source, own }, and the params of a refusal for each part left unread.
export function readFragment(fragment) {
  const [fields, copies, unread] = [{}, [], []];
  const skip = (cause) => unread.push({ reason: "in-own-copy", cause });
  for (const [spelled, value] of new URLSearchParams(`&${copyIn(fragment)}`)) {
    const folded = foldedKey(spelled.replace(/^(amp;)+/, "")); // mail programs write & as &amp;
    const key = KEYS.find((known) => foldedKey(known) === folded);
    if (!key || !value) skip({ reason: "unknown-part", part: [...spelled].slice(0, 40).join("") });
    else if ((fields[key] ?? value) !== value) skip({ reason: "given-twice", field: key });
    else fields[key] = value;
  }
  // Of two values for one field, neither is the copy.
  for (const { cause } of unread) delete fields[cause.field];
  const typed = { commitment: fields.typedCommitment, clientSeed: fields.typedSeed };
  const numbered = SUFFIXES.map((suffix) => ["link", Object.fromEntries(FIELDS.map((field) => [field, fields[field + suffix]]))]);
  for (const [source, given] of [...numbered, ["typed", typed]]) {
    try {
      const own = readOwn(given);
      if (Object.keys(own).some((key) => key !== "seat")) copies.push({ source, own });
    } catch (error) {
      if (!(error instanceof InvalidRecord)) throw error;
      unread.push(error.params);
    }
  }
  return { fields, copies, unread };
}
