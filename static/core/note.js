// Signed notes (https://c2sp.org/signed-note) with Ed25519 from WebCrypto.
import { refuseCopy } from "./errors.js";
import { hex, utf8 } from "./schemes/sha256.js";

const MOST_SIGNATURES = 100;
const SIGNATURE_LINE = /^— ([^\s+]+) ((?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)$/;
const LISTED_KEY = /[^\s,][^\s+]*[^\s,]*/g; // a comma ends a key, except within its name
const VERIFIER_KEY = /^([^+]+)\+([0-9a-f]{8})\+(A[Q-Za-f][A-Za-z0-9+/]{42})$/; // the first byte is 1, for Ed25519

const decoded = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const forbidden = (letter) => (letter < " " && letter !== "\n") || /\p{Cs}/u.test(letter);

export const refuseReceipt = (reason) => refuseCopy({ reason });

// The note's `text`, and the `key` that signed it. `keys` is a list of verifier keys, or the text of /fair/keys.
// What an editor or a shell does to a text's ends and lines is undone.
export async function openNote(given, keys = []) {
  const note = given.trim().split(/\r\n?|\n/).map((line) => line.trimEnd()).join("\n");
  const end = note.lastIndexOf("\n\n");
  const lines = note.slice(end + 2).split("\n").map((line) => line.match(SIGNATURE_LINE));
  if (end < 0 || [...note].some(forbidden) || lines.length > MOST_SIGNATURES || lines.includes(null)) {
    refuseReceipt("receipt-unreadable");
  }
  const trusted = (String(keys).match(LISTED_KEY) ?? []).map((key) => key.match(VERIFIER_KEY)).filter(Boolean);
  const known = lines.flatMap(([, signer, base64]) => {
    const data = decoded(base64);
    const fitting = trusted.filter(([, name, id]) => name === signer && id === hex(data.slice(0, 4)));
    return fitting.map(([key, , , material]) => ({ key, publicKey: decoded(material).slice(1), signature: data.slice(4) }));
  });
  if (!known.length) refuseReceipt(trusted.length ? "receipt-unknown-key" : "receipt-no-key");
  const text = note.slice(0, end + 1);
  const valid = await Promise.all(known.map((signed) => verifies(signed, utf8(text))));
  if (valid.includes(false)) refuseReceipt("receipt-bad-signature");
  return { text, key: known[0].key };
}

async function verifies({ publicKey, signature }, text) {
  try {
    const key = await crypto.subtle.importKey("raw", publicKey, "Ed25519", false, ["verify"]);
    return signature.length === 64 && (await crypto.subtle.verify("Ed25519", key, signature, text));
  } catch {
    return refuseReceipt("receipt-no-crypto");
  }
}
