// SHA3-256 and SHAKE256 from FIPS 202, because WebCrypto has neither. Written to be read beside the
// standard: it is neither fast nor constant-time, and only ever hashes seeds that have been revealed.
// The state is 25 lanes of 64 bits, little-endian, with lane (x, y) at index x + 5y.

const RATE = 136; // bytes per block: both functions have a capacity of 512 bits

function rotate(lane, bits) {
  const by = BigInt(bits % 64);
  return BigInt.asUintN(64, (lane << by) | (lane >> (64n - by)));
}

// Keccak-f[1600], sections 3.2 and 3.3. Offsets and round constants are derived, not copied from a table.
function permute(lanes) {
  let register = 1; // the shift register of algorithm 5, which runs on through all rounds
  for (let round = 0; round < 24; round++) {
    // Theta: mix each lane with the parity of two neighbouring columns.
    const parity = [0n, 0n, 0n, 0n, 0n];
    for (let i = 0; i < 25; i++) parity[i % 5] ^= lanes[i];
    for (let i = 0; i < 25; i++) lanes[i] ^= parity[(i + 4) % 5] ^ rotate(parity[(i + 1) % 5], 1);

    // Rho and pi: both visit the lanes in the order (x, y) -> (y, 2x + 3y), so one walk does both.
    const moved = lanes.slice();
    for (let step = 0, x = 1, y = 0; step < 24; step++) {
      const lane = lanes[x + 5 * y];
      [x, y] = [y, (2 * x + 3 * y) % 5];
      moved[x + 5 * y] = rotate(lane, ((step + 1) * (step + 2)) / 2);
    }

    // Chi: combine each lane with the next two of its row.
    for (let i = 0; i < 25; i++) {
      const row = i - (i % 5);
      lanes[i] = moved[i] ^ (~moved[row + ((i + 1) % 5)] & moved[row + ((i + 2) % 5)]);
    }

    // Iota: the round constant has bits only at the positions 2^j - 1.
    for (let j = 0; j < 7; j++) {
      if (register & 1) lanes[0] ^= 1n << BigInt(2 ** j - 1);
      register = (register << 1) ^ (register & 0x80 ? 0x171 : 0);
    }
  }
}

// Section 4. `suffix` is the function's domain bits followed by the first bit of the padding.
function sponge(bytes, suffix, length) {
  const padded = new Uint8Array((Math.floor(bytes.length / RATE) + 1) * RATE);
  padded.set(bytes);
  padded[bytes.length] = suffix;
  padded[padded.length - 1] |= 0x80;

  const input = new DataView(padded.buffer);
  const word = (offset) => BigInt(input.getUint32(offset, true));
  const lanes = Array.from({ length: 25 }, () => 0n);
  for (let start = 0; start < padded.length; start += RATE) {
    for (let i = 0; i < RATE / 8; i++) lanes[i] ^= word(start + 8 * i) | (word(start + 8 * i + 4) << 32n);
    permute(lanes);
  }

  const output = new Uint8Array(length);
  for (let i = 0; i < length; i++) {
    const offset = i % RATE;
    if (i > 0 && offset === 0) permute(lanes);
    output[i] = Number((lanes[offset >> 3] >> BigInt(8 * (offset % 8))) & 0xffn);
  }
  return output;
}

export function sha3_256(bytes) {
  return sponge(bytes, 0x06, 32);
}

export function shake256(bytes, length) {
  return sponge(bytes, 0x1f, length);
}
