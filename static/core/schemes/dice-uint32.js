// dice-uint32: the first two 32-bit words of HMAC-SHA256(serverSeed, "{clientSeed}:{n}").
import { keyedDigest, utf8 } from "./sha256.js";

export async function roller(record, keyBytes = utf8(record.serverSeed)) {
  const digestOf = await keyedDigest(keyBytes);
  return async (n) => {
    const digest = new DataView((await digestOf(`${record.clientSeed}:${n}`)).buffer);
    return [(digest.getUint32(0) % 6) + 1, (digest.getUint32(4) % 6) + 1]; // big-endian
  };
}
