/** @import { Bet, Connection, Game, Grant, Me, Round } from "../types.js" */
/** @import { Pledge } from "./seeds.js" */
import { Line } from "./line.js";
import { randomHex } from "./seeds.js";
import { keep, recall } from "./storage.js";

/** Any later, and the player may no longer mean what they pressed before the reload. */
const RESEND_WITHIN_MS = 120_000;

/** @typedef {{ route: string, body: object, key: string, at: number }} Order One that moves money. */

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

export class Api {
  #root;
  #headers;
  #currency;
  #line;
  #lastOrder;

  /**
   * @param {Connection} connection
   * @param {HTMLElement} notice Where to say that the line is down.
   */
  constructor({ api, csrf, currency, player }, notice) {
    this.#root = api;
    this.#headers = {
      "Content-Type": "application/json",
      ...(csrf && { "X-CSRF-Token": csrf }),
      ...(player && { "Cutcard-Player": String(player) }),
    };
    this.#currency = currency.code;
    this.#line = new Line(notice);
    this.#lastOrder = `order:${player}:${currency.code}:${location.pathname}`;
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
   * @param {number} amount
   * @returns {Promise<Me>}
   */
  deposit(amount) {
    return this.#order("deposits", { amount, currency: this.#currency });
  }

  /**
   * @param {string} id
   * @returns {Promise<Round>}
   */
  round(id) {
    return this.get(`rounds/${id}`);
  }

  /**
   * @param {Game} game
   * @param {readonly Bet[]} bets
   * @param {Pledge} pledge
   * @returns {Promise<Round>}
   */
  deal(game, bets, { commitment, seed }) {
    const body = { game: game.id, game_version: game.version, bets, client_seed: seed };
    return this.#order("rounds", { ...body, commitment, currency: this.#currency });
  }

  /**
   * @param {Round} round
   * @param {{ action: string, seat?: number | null, amount?: number }} action
   * @returns {Promise<Round>}
   */
  act(round, action) {
    return this.#order(`rounds/${round.id}/actions`, { step: round.step, ...action });
  }

  /**
   * Sends again, under its first key, an order whose outcome a reload kept the player from seeing.
   *
   * @returns {Promise<Partial<Round> | undefined>}
   */
  async resend() {
    const order = recall(this.#lastOrder, /** @type {Order | null} */ (null), "tab");
    if (!order || Date.now() - order.at > RESEND_WITHIN_MS) return;
    try {
      return await this.send("POST", order.route, order.body, order.key);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** The player has seen what came of the last order. */
  forgetOrder() {
    keep(this.#lastOrder, null, "tab");
  }

  /** @param {string} route */
  get(route) {
    return this.send("GET", route);
  }

  /**
   * Every try carries the same key, so the request counts once.
   *
   * @param {"GET" | "POST" | "PUT" | "DELETE"} method
   * @param {string} route
   * @param {object} [body]
   */
  async send(method, route, body, key = randomHex()) {
    const headers = { ...this.#headers, ...(body && { "Idempotency-Key": key }) };
    const request = { method, headers, body: body ? JSON.stringify(body) : null };
    const reply = await this.#line.send(`${this.#root}/${route}`, request);
    if (reply.status >= 500) throw new Error(`The server failed with status ${reply.status}`);
    if (reply.status >= 400) throw new Refusal(reply.body);
    return reply.body;
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async #order(route, body) {
    const key = randomHex();
    keep(this.#lastOrder, { route, body, key, at: Date.now() }, "tab");
    try {
      return await this.send("POST", route, body, key);
    } catch (error) {
      this.forgetOrder(); // The house keeps no refusal, so it might take this one later.
      throw error;
    }
  }
}
