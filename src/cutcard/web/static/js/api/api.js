/** @import { Connection, Game, Grant, Me, Round } from "../types.js" */
/** @import { Reply, Watch } from "./retry.js" */
import { randomHex } from "../fairness/seeds.js";
import { Retrier } from "./retry.js";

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

/** @param {Pick<Reply, "status" | "body">} reply */
export function answerIn({ status, body }) {
  if (status >= 500) throw new Error(`The server failed with status ${status}`);
  if (status >= 400) throw new Refusal(body);
  return body;
}

export class Api {
  #root;
  #headers;
  #currency;
  #retrier;

  /**
   * @param {Connection} connection
   * @param {HTMLElement} notice Where to say that the connection is down.
   */
  constructor({ api, csrf, currency, player }, notice) {
    this.#root = api;
    this.#headers = {
      "Content-Type": "application/json",
      ...(csrf && { "X-CSRF-Token": csrf }),
      ...(player && { "Cutcard-Player": String(player) }),
    };
    this.#currency = currency.code;
    this.#retrier = new Retrier(notice);
  }

  get houseTime() {
    return this.#retrier.houseTime;
  }

  /** @returns {Promise<Me>} */
  me() {
    return this.get(`me?currency=${this.#currency}`);
  }

  /**
   * @param {Game} game
   * @returns {Promise<Grant[]>} Those for this table, the soonest to expire first.
   */
  async goldenChips(game) {
    /** @type {Grant[]} */
    const held = await this.get("golden-chips");
    return held.filter((each) => each.currency === this.#currency && each.games.includes(game.id));
  }

  /**
   * @param {string} id
   * @returns {Promise<Round>}
   */
  round(id) {
    return this.get(`rounds/${id}`);
  }

  /** @param {string} route */
  get(route) {
    return this.send("GET", route);
  }

  /**
   * @param {"GET" | "POST" | "PUT" | "DELETE"} method
   * @param {string} route
   * @param {object} [body]
   * @param {string} [stamp] Of the state that a change is made against.
   */
  async send(method, route, body, stamp) {
    return answerIn(await this.exchange(method, route, body, { stamp }));
  }

  /**
   * Every try carries the same key, so the request counts once.
   *
   * @param {"GET" | "POST" | "PUT" | "DELETE"} method
   * @param {string} route
   * @param {object} [body]
   * @param {Watch & { key?: string, stamp?: string | undefined }} [options]
   */
  exchange(method, route, body, { key = randomHex(), stamp, ...watch } = {}) {
    const headers = {
      ...this.#headers,
      ...(body && { "Idempotency-Key": key }),
      ...(stamp && { "Cutcard-Stamp": stamp }),
    };
    const request = { method, headers, body: body ? JSON.stringify(body) : null };
    return this.#retrier.send(`${this.#root}/${route}`, request, watch);
  }
}
