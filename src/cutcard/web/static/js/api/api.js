// The players' API, as the page's player and in its currency.

/** @import { OnProgress } from "../shared/progress.js" */
/** @import { Connection } from "../types.js" */
/** @import { Reply, Watch } from "./retry.js" */
import { readSetup } from "../shared/dom.js";
import { randomHex } from "../shared/hex.js";
import { asRefusal, Refusal, request } from "../shared/request.js";
import { sleep } from "../shared/time.js";
import * as session from "../site/session.js";
import { fetchUntilAnswered } from "./retry.js";

/** @typedef {"GET" | "POST" | "PUT" | "DELETE"} Method */

const OPTIONAL_WAITS_MS = [500, 2000];

/** @type {Connection} */
export const connection = readSetup();
/** Any other table has a cookie. */
const bearer = connection.site && { Authorization: `Bearer ${session.tokenOf(connection.site)}` };

/** @param {Pick<Reply, "status" | "body">} reply */
export function answerIn({ status, body }) {
  if (status >= 500) throw new Error(`The server failed with status ${status}`);
  if (status >= 400) throw new Refusal(body);
  return body;
}

/** @param {string} route */
export function get(route) {
  return send("GET", route);
}

/**
 * @param {Method} method
 * @param {string} route
 * @param {object} [body]
 * @param {string} [stamp] Of the state that a change is made against.
 */
export async function send(method, route, body, stamp) {
  return answerIn(await exchange(method, route, body, { stamp }));
}

/**
 * Every try carries the same key, so the request counts once.
 *
 * @param {Method} method
 * @param {string} route
 * @param {object} [body]
 * @param {Watch & { key?: string, stamp?: string }} [options]
 */
export function exchange(method, route, body, { key = randomHex(), stamp, ...watch } = {}) {
  const { api, csrf, player } = connection;
  const headers = {
    "Content-Type": "application/json",
    ...bearer,
    ...(csrf && { "X-CSRF-Token": csrf }),
    ...(player && { "Cutcard-Player": String(player) }),
    ...(body && { "Idempotency-Key": key }),
    ...(stamp && { "Cutcard-Stamp": stamp }),
  };
  const sent = { method, headers, body: body ? JSON.stringify(body) : null };
  return fetchUntilAnswered(`${api}/${route}`, sent, watch);
}

/**
 * Asks for something that play does not depend on. Unlike `get`, it soon gives up, and never tells
 * the player that the table is reconnecting.
 *
 * @param {string} route
 * @param {OnProgress} [onProgress]
 */
export async function getOptional(route, onProgress) {
  const ask = () => request(`${connection.api}/${route}`, { headers: { ...bearer }, onProgress });
  for (const wait of OPTIONAL_WAITS_MS) {
    try {
      return await ask();
    } catch (error) {
      const { status } = asRefusal(error);
      if (status < 500 && status !== 429) throw error;
      await sleep(wait);
    }
  }
  return ask();
}
