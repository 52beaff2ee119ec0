// SHA-256 (FIPS 180-4) and HMAC (RFC 2104), both from WebCrypto.

const encoder = new TextEncoder();

export function utf8(text) {
  return encoder.encode(text);
}

export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function commit(keyBytes) {
  return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", keyBytes)));
}

export async function keyedDigest(keyBytes) {
  // WebCrypto refuses an empty key. HMAC pads keys with zeros, so one zero byte is the same key.
  const bytes = keyBytes.length ? keyBytes : new Uint8Array(1);
  const key = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return async (text) => new Uint8Array(await crypto.subtle.sign("HMAC", key, utf8(text)));
}
