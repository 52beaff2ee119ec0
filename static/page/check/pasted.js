// Finds the record in what a person pasted or chose, and names what they gave instead. See fairpage/checkform/pasted.py.
import { refuse } from "../../core/errors.js";
import { decodeJson } from "../../core/json.js";
import { trim } from "../../core/record.js";
import { utf8 } from "../../core/schemes/sha256.js";
import { addressIn, withoutClosers } from "../shared/link.js";
import { say } from "../shared/words.js";

const MAX_BYTES = 4 * 1024 * 1024;
const RECORD_ELEMENT = /<script\s[^<>]{0,100}\bid="record"[^<>]{0,100}>([^<]*)/g;
const PROOF_ELEMENT = /<script type="application\/json" id="proof">([^<]*)/;
const COPY_ELEMENT = /<script type="application\/json" id="copy">([^<]*)/;
const MATCH_FILE = /^[ \t]*(; \[|\(;|[0-9]+ point match)/m;
const LINK = /^(https?:\/\/)?([a-z0-9.:[\]-]+)(?=\/)[^#]*?(?:[?&]match=[^&#]|\/audit\/[^/#])/i;
const LONGEST_LINK = 8000;

// What was given is of another kind. If it is a link to a match, `link` is set, and for typed input its `field`.
export class NotARecord extends Error {
  constructor(message, link, field) {
    super(message);
    Object.assign(this, { link, field });
  }
}

// The `record`, and `within` what it stood: "evidence", "report" or nothing. An evidence file may have a `proof` and a `copy`.
export async function findRecord(pastedOrFile) {
  const pasted = typeof pastedOrFile === "string";
  if ((pasted ? utf8(pastedOrFile).length : pastedOrFile.size) > MAX_BYTES) refuse("too-large");
  let text = trim(pasted ? pastedOrFile : await textOf(pastedOrFile));
  const isPage = /^<(?!https?:)/.test(text);
  const [proof, copy] = isPage ? [PROOF_ELEMENT, COPY_ELEMENT].map((block) => text.match(block)?.[1]) : [];
  if (isPage) text = inPage(text);
  if (MATCH_FILE.test(text.slice(0, 200))) throw new NotARecord(say("records.match-file"));
  refuseLink(text);
  // A name saved in another encoding would do no harm, but a seed would fail an honest match.
  if ((isPage || !pasted) && text.includes("\ufffd")) refuse("not-utf-8");
  const value = decoded(text);
  if (isPage) return { record: value, within: "evidence", proof, copy };
  const isReport = value?.verdict !== undefined && value.record?.constructor === Object;
  return isReport ? { record: value.record, within: "report" } : { record: value };
}

// Throws if `text` is a link, or a message with one. A record that holds one is not.
export function refuseLink(text, field) {
  const address = text.length > LONGEST_LINK || text.includes("{") ? "" : withoutClosers(addressIn(text));
  const link = LINK.exec(address);
  if (link) throw new NotARecord(say("records.link"), { address: link[1] ? address : `https://${address}`, host: link[2] }, field);
}

function inPage(html) {
  // With two, the one that is checked here might not be the one that the page shows.
  const records = [...html.matchAll(RECORD_ELEMENT)];
  if (records.length !== 1) throw new NotARecord(say("records.web-page"));
  return records[0][1];
}

function decoded(text) {
  try {
    return decodeJson(text);
  } catch (error) {
    // The parser's own message quotes the text, which may hold a live seed.
    throw error instanceof SyntaxError ? new NotARecord(say("records.not-json")) : error;
  }
}

// Unlike file.text(), a FileReader follows a byte-order mark.
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result));
    reader.addEventListener("error", () => reject(new NotARecord(say("records.file-gone"))));
    reader.readAsText(file);
  });
}
