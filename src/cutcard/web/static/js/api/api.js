// The players' API, as the page's player and in its currency.

/** @import { OnProgress } from "../shared/progress.js" */
/** @import { Connection } from "../types.js" */
/** @import { Reply, Watch } from "./retry.js" */
import { readSetup } from "../shared/dom.js";
import { randomHex } from "../shared/hex.js";
import { EVENTS, outcomeOf } from "../shared/progress.js";
import { sleep } from "../shared/time.js";
import { fetchUntilAnswered } from "./retry.js";

/** @typedef {"GET" | "POST" | "PUT" | "DELETE"} Method */

const OPTIONAL_WAITS_MS = [0, 500, 2000];

/** @type {Connection} */
export const connection = readSetup();

/** The house said no, and nothing has changed. */
export class Refusal extends Error {
  /** @param {{ code: string, detail: string, missing?: number, fields?: Record<string, string> }} problem */
  constructor({ code, detail, missing, fields }) {
    super(detail);
    this.code = code;
    this.missing = missing;
    this.fields = fields ?? {};
  }
}

/** @param {unknown} error Anything but a refusal is thrown on. */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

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
    ...(csrf && { "X-CSRF-Token": csrf }),
    ...(player && { "Cutcard-Player": String(player) }),
    ...(body && { "Idempotency-Key": key }),
    ...(stamp && { "Cutcard-Stamp": stamp }),
  };
  const request = { method, headers, body: body ? JSON.stringify(body) : null };
  return fetchUntilAnswered(`${api}/${route}`, request, watch);
}

/**
 * Asks for something that play does not depend on. Unlike `get`, it soon gives up, and never tells
 * the player that the table is reconnecting.
 *
 * @param {string} route
 * @param {OnProgress} [onProgress]
 * @returns {Promise<any>} Null if there was no answer.
 */
export async function getOptional(route, onProgress) {
  const headers = { ...(onProgress && { Accept: EVENTS }) };
  for (const wait of OPTIONAL_WAITS_MS) {
    if (wait) await sleep(wait);
    const outcome = await fetch(`${connection.api}/${route}`, { headers })
      .then((response) => outcomeOf(response, onProgress))
      .catch(() => null);
    if (outcome?.answer) return outcome.answer;
    const problem = outcome?.problem;
    if (problem?.status < 500 && problem.status !== 429) throw new Refusal(problem);
  }
  return null;
}
