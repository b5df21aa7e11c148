/** @import { Bet, Connection, Game, Grant, Me, Round } from "../types.js" */
import { randomHex } from "./seeds.js";

const TIMEOUT_MS = 15_000;
const LONGEST_WAIT_MS = 4000;
/** A proxy or the server saying that the request may not have arrived. */
const TRY_AGAIN = [502, 503, 504];

/** The house said no, and nothing has changed. */
export class Refusal extends Error {
  /** @param {{ code: string, detail: string, missing?: number }} problem */
  constructor({ code, detail, missing }) {
    super(detail);
    this.code = code;
    this.missing = missing;
  }
}

export class Api {
  #root;
  #headers;
  #currency;
  #showConnection;

  /**
   * @param {Connection} connection
   * @param {(connected: boolean) => void} showConnection Told of each failure, and of recovery.
   */
  constructor({ api, csrf, currency }, showConnection) {
    this.#root = api;
    this.#headers = { "Content-Type": "application/json", ...(csrf && { "X-CSRF-Token": csrf }) };
    this.#currency = currency.code;
    this.#showConnection = showConnection;
  }

  /** @returns {Promise<Me>} */
  me() {
    return this.#send(`me?currency=${this.#currency}`);
  }

  /**
   * @param {Game} game
   * @returns {Promise<Grant[]>} Those for this table, the soonest to expire first.
   */
  async goldenChips(game) {
    /** @type {Grant[]} */
    const held = await this.#send("golden-chips");
    return held.filter((each) => each.currency === this.#currency && each.games.includes(game.id));
  }

  /**
   * @param {number} amount
   * @returns {Promise<Me>}
   */
  deposit(amount) {
    return this.#send("deposits", { amount, currency: this.#currency });
  }

  /**
   * @param {string} id
   * @returns {Promise<Round>}
   */
  round(id) {
    return this.#send(`rounds/${id}`);
  }

  /**
   * @param {Game} game
   * @param {readonly Bet[]} bets
   * @param {string} clientSeed
   * @returns {Promise<Round>}
   */
  deal(game, bets, clientSeed) {
    const body = { game: game.id, game_version: game.version, bets, client_seed: clientSeed };
    return this.#send("rounds", { ...body, currency: this.#currency });
  }

  /**
   * @param {Round} round
   * @param {{ action: string, seat?: number | null, amount?: number }} action
   * @returns {Promise<Round>}
   */
  act(round, action) {
    return this.#send(`rounds/${round.id}/actions`, { step: round.step, ...action });
  }

  /**
   * Keeps trying until there is an answer. The key stays the same, so the request counts once.
   *
   * @param {string} route
   * @param {object} [body]
   */
  async #send(route, body) {
    const headers = { ...this.#headers, "Idempotency-Key": randomHex() };
    const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
    for (let failures = 0; ; failures++) {
      const reply = await attempt(`${this.#root}/${route}`, request);
      if (!reply || failures) this.#showConnection(reply !== null);
      if (reply) return read(reply);
      await new Promise((done) => setTimeout(done, Math.min(250 * 2 ** failures, LONGEST_WAIT_MS)));
    }
  }
}

/**
 * @param {string} url
 * @param {RequestInit} request
 * @returns {Promise<{ status: number, text: string } | null>} Null if there was no answer.
 */
async function attempt(url, request) {
  try {
    const response = await fetch(url, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (TRY_AGAIN.includes(response.status)) return null;
    return { status: response.status, text: await response.text() };
  } catch {
    return null;
  }
}

/** @param {{ status: number, text: string }} reply */
function read({ status, text }) {
  if (status >= 500) throw new Error(`The server failed with status ${status}`);
  if (status >= 400) throw new Refusal(JSON.parse(text));
  return JSON.parse(text);
}
