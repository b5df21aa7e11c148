/** @import { Connection } from "../types.js" */
import { Refusal } from "./api.js";

const WAITS_MS = [0, 500, 2000];

/**
 * Asks for something that play does not depend on. Unlike `Api`, it soon gives up, and never tells
 * the player that the table is reconnecting.
 *
 * @param {Connection} connection
 * @param {string} route
 * @returns {Promise<any>} Null if there was no answer.
 * @throws {Refusal}
 */
export async function getOptional({ api }, route) {
  for (const wait of WAITS_MS) {
    if (wait) await new Promise((done) => setTimeout(done, wait));
    const response = await fetch(`${api}/${route}`).catch(() => null);
    if (!response || response.status === 429 || response.status >= 500) continue;
    const body = await response.json().catch(() => null);
    if (body && response.ok) return body;
    if (body) throw new Refusal(body);
  }
  return null;
}
