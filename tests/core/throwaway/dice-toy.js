import { keyedDigest, utf8 } from "./sha256.js";

export async function roller(record, key = utf8(record.serverSeed)) {
  const digestOf = await keyedDigest(key);
  return async (n) => {
    const digest = new DataView((await digestOf(`${n}/${record.clientSeed}`)).buffer);
    return [(digest.getUint16(0) % 6) + 1, (digest.getUint16(2) % 6) + 1];
  };
}
