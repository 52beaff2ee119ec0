// dice-bytes: the first two bytes below 252 of HMAC-SHA256(serverSeed, "{matchId}:{clientSeed}:{n}").
import { keyedDigest, utf8 } from "./sha256.js";

export async function diceFrom(digestOf, message) {
  const dice = [];
  for (let extra = 0; ; extra++) {
    for (const byte of await digestOf(extra ? `${message}:${extra}` : message)) {
      // 252 is 6 * 42, so passing over the rest keeps the faces exactly even.
      if (byte < 252) dice.push((byte % 6) + 1);
      if (dice.length === 2) return dice;
    }
  }
}

export async function roller(record, keyBytes = utf8(record.serverSeed)) {
  const digestOf = await keyedDigest(keyBytes);
  return (n) => diceFrom(digestOf, `${record.matchId}:${record.clientSeed}:${n}`);
}
