// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Browsers withhold `crypto.subtle` from a plain-HTTP
// page, which is how a house on a home network is reached.

const BLOCK_BYTES = 64;

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);
const ROUND_CONSTANTS = PRIMES.map(Math.cbrt).map(fractionBits);

/**
 * @param {number} word
 * @param {number} bits
 */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  padded.set([...message, 0x80]);
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(message.length * 8));
  let state = START;
  for (let at = 0; at < padded.length; at += BLOCK_BYTES) {
    state = compress(state, new DataView(padded.buffer, at, BLOCK_BYTES));
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  const inner = sha256(Uint8Array.of(...block.map((byte) => byte ^ 0x36), ...message));
  return sha256(Uint8Array.of(...block.map((byte) => byte ^ 0x5c), ...inner));
}

/**
 * @param {number[]} state
 * @param {DataView} block
 */
function compress(state, block) {
  const schedule = Array.from({ length: 16 }, (_, index) => block.getInt32(index * 4));
  /** @param {number} places */
  const back = (places) => schedule.at(-places) ?? 0;
  while (schedule.length < ROUND_CONSTANTS.length) {
    const [far, near] = [back(15), back(2)];
    const low = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
    const high = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
    schedule.push((back(16) + low + back(7) + high) | 0);
  }
  let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
  for (const [round, constant] of ROUND_CONSTANTS.entries()) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const added = constant + (schedule[round] ?? 0);
    const one = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + choice + added;
    const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + (state[index] ?? 0)) | 0);
}
