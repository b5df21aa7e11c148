/** @param {Uint8Array} bytes */
export function hexOf(bytes) {
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** 128 random bits. `crypto.randomUUID` would do, but not on a plain-HTTP home network. */
export function randomHex() {
  return hexOf(crypto.getRandomValues(new Uint8Array(16)));
}
