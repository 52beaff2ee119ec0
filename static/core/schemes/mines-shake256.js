// mines-shake256: mine positions drawn from SHAKE256 blocks of a SHA3-256 signature (FIPS 202).
import { sha3_256, shake256 } from "../keccak.js";
import { hex, utf8 } from "./sha256.js";

export function commit(keyBytes) {
  return hex(sha3_256(keyBytes));
}

export function signature(keyBytes, record) {
  return hex(sha3_256(Uint8Array.from([...keyBytes, ...utf8(`:${record.clientSeed}:${record.nonce}`)])));
}

// Block k is 32 bytes of SHAKE256 over the signature's hex digits and k times "next".
function* wordsOf(signatureHex) {
  for (let text = signatureHex; ; text += "next") {
    const block = new DataView(shake256(utf8(text), 32).buffer);
    for (let offset = 0; offset < 32; offset += 4) yield block.getUint32(offset); // big-endian
  }
}

export function drawMines(words, mineCount, tiles) {
  const free = Array.from({ length: tiles }, (_, tile) => tile);
  const positions = [];
  while (positions.length < mineCount) {
    const { value: word, done } = words.next();
    if (done || !free.length) throw new RangeError("There are too few words or tiles for the mines.");
    // Words past the last whole multiple would favour the first free tiles.
    const limit = Math.floor(2 ** 32 / free.length) * free.length;
    if (word < limit) positions.push(...free.splice(word % free.length, 1));
  }
  return positions;
}

export function mines(record, keyBytes = utf8(record.serverSeed)) {
  return drawMines(wordsOf(signature(keyBytes, record)), record.mineCount, record.tiles);
}
