import { keyedDigest } from "./sha256.js";

export async function roller(keyBytes, record) {
  const digestOf = await keyedDigest(keyBytes);
  return async (n) => {
    const digest = new DataView((await digestOf(`${record.clientSeed}:${n}`)).buffer);
    return [(digest.getUint32(0) % 6) + 1, (digest.getUint32(4) % 6) + 1]; // big-endian
  };
}
