/** @import { Shoe } from "../types.js" */
import { keep, recall } from "./storage.js";

const SHOES_REMEMBERED = 500;

/** 128 random bits. `crypto.randomUUID` would do, but not on a plain-HTTP home network. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Picks a seed once the house has committed to its own, and keeps the two together: the browser's
 * own record that the commitment came first.
 *
 * @param {string} commitment
 */
export function seedAgainst(commitment) {
  const seed = randomHex();
  const pledges = Object.entries({ ...recall("seeds", {}), [commitment]: seed });
  keep("seeds", Object.fromEntries(pledges.slice(-SHOES_REMEMBERED)));
  return seed;
}

/** @param {Shoe} shoe */
export function sawCommitmentFirst(shoe) {
  const pledges = recall("seeds", /** @type {Record<string, string>} */ ({}));
  return pledges[shoe.commitment] === shoe.client_seed;
}
