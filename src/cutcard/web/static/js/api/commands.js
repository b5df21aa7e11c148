// Requests that move money. Each expires soon after the press that led to it, so that none is
// carried out long after the player meant it.

/** @import { Pledge } from "../fairness/seeds.js" */
/** @import { Bet, Connection, Game, Me, Round } from "../types.js" */
/** @import { Api } from "./api.js" */
/** @import { Reply, Watch } from "./retry.js" */
import { randomHex } from "../fairness/seeds.js";
import { load, store } from "../shared/storage.js";
import { answerIn, Refusal } from "./api.js";
import { CommandNotice } from "./command-notice.js";

export const EXPIRED = "request-expired";
/** Time for one try to go unanswered, and for another. */
const LIFE_MS = 15_000;
/** What the house would say to a command that there is no time left to send. */
const TOO_LATE = { status: 409, body: { code: EXPIRED } };

/**
 * @typedef {object} Command
 * @property {string} name As the player is told of it.
 * @property {string} route
 * @property {{ expires_at: string }} body
 * @property {string} key
 * @property {boolean} [isWithdrawn] It is not sent again until it has expired.
 *
 * @typedef {Pick<Reply, "status" | "body">} Answer
 */

/** @param {Answer} answer */
function hasExpired({ body }) {
  return body?.code === EXPIRED;
}

/** Something that the player did. It may lead to several commands, as a deposit before a deal. */
class Press {
  cancel = new AbortController();
  #at = Date.now();
  #steadilyAt = performance.now();

  /** One clock can be put back, and the other stops while the device sleeps. */
  get leftMs() {
    return LIFE_MS - Math.max(Date.now() - this.#at, performance.now() - this.#steadilyAt);
  }

  get stands() {
    return this.leftMs > 0 && !this.cancel.signal.aborted;
  }
}

export class Commands {
  notice = new CommandNotice(() => this.#press.cancel.abort());
  #press = new Press();
  #api;
  #currency;
  #memory;

  /**
   * @param {Api} api
   * @param {Connection} connection
   */
  constructor(api, { player, currency }) {
    this.#api = api;
    this.#currency = currency.code;
    this.#memory = `last-order:${player}:${currency.code}:${location.pathname}`;
  }

  /** The commands that follow are meant as of now. */
  pressed() {
    this.#press = new Press();
  }

  /**
   * @param {number} amount
   * @returns {Promise<Me>}
   */
  deposit(amount) {
    return this.#place("deposit", "deposits", { amount, currency: this.#currency });
  }

  /**
   * @param {Game} game
   * @param {readonly Bet[]} bets
   * @param {Pledge} pledge
   * @returns {Promise<Round>}
   */
  deal(game, bets, { commitment, seed }) {
    const body = { game: game.id, game_version: game.version, bets, client_seed: seed };
    return this.#place("deal", "rounds", { ...body, commitment, currency: this.#currency });
  }

  /**
   * @param {Round} round
   * @param {{ action: string, seat?: number | null, amount?: number }} action
   * @returns {Promise<Round>}
   */
  act({ id, step }, action) {
    return this.#place(action.amount ? "bet" : "move", `rounds/${id}/actions`, { step, ...action });
  }

  /**
   * Follows up a command whose outcome a reload kept the player from seeing.
   *
   * @returns {Promise<Partial<Round> | undefined>}
   */
  async resume() {
    const command = load(this.#memory, /** @type {Command | null} */ (null), "tab");
    if (!command) return;
    if (command.isWithdrawn) this.#press.cancel.abort();
    try {
      return this.#conclude(command.name, await this.#deliver(command, true));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** The player has seen what came of the last command. */
  forget() {
    store(this.#memory, null, "tab");
  }

  /**
   * @param {string} name
   * @param {string} route
   * @param {object} fields
   */
  async #place(name, route, fields) {
    const press = this.#press;
    /** @type {Answer} */
    let answer = TOO_LATE;
    // After a sleep, the first expiry may have been set by a reckoning of the time that was behind.
    for (let tries = 0; tries < 2 && hasExpired(answer) && press.stands; tries++) {
      const expires_at = new Date(this.#api.houseTime + press.leftMs).toISOString();
      const command = { name, route, body: { ...fields, expires_at }, key: randomHex() };
      store(this.#memory, command, "tab");
      answer = await this.#deliver(command, false);
    }
    return this.#conclude(name, answer);
  }

  /**
   * A copy may still be on its way after a cancel or a refusal. So the command is sent once more when
   * it has expired, which cannot carry it out, and gets the first answer if a copy did.
   *
   * @param {Command} command
   * @param {boolean} wasSent
   * @returns {Promise<Answer>} The last word on it.
   */
  async #deliver(command, wasSent) {
    const { signal } = this.#press.cancel;
    const onOverdue = () => this.notice.tell("overdue", command.name);
    const first = await this.#send(command, { signal, onOverdue }).catch((error) => {
      if (error !== signal.reason) throw error;
    });
    const hasStrays = wasSent || first?.hasStrays;
    if (first && (first.status === 200 || hasExpired(first) || !hasStrays)) return first;

    store(this.#memory, { ...command, isWithdrawn: true }, "tab");
    this.notice.tell(first ? "checking" : "cancelling", command.name);
    await this.#outlive(command);
    const last = await this.#send(command);
    return first && hasExpired(last) ? first : last;
  }

  /** @param {Command} command Waits until the house itself says that its time is up. */
  async #outlive({ body }) {
    for (;;) {
      const { houseTime } = await this.#api.exchange("GET", "me");
      const leftMs = Date.parse(body.expires_at) - houseTime;
      if (leftMs <= 0) return;
      await new Promise((done) => setTimeout(done, Math.min(leftMs, LIFE_MS) || LIFE_MS));
    }
  }

  /**
   * @param {Command} command
   * @param {Watch} [watch]
   */
  #send({ route, body, key }, watch) {
    return this.#api.exchange("POST", route, body, { key, ...watch });
  }

  /**
   * @param {string} name
   * @param {Answer} answer
   */
  #conclude(name, answer) {
    const [isDone, isCancelled] = [answer.status === 200, this.#press.cancel.signal.aborted];
    if (!isDone) this.forget();
    if (hasExpired(answer)) this.notice.tell(isCancelled ? "cancelled" : "expired", name);
    else if (isDone && isCancelled) this.notice.tell("uncancelled", name);
    else this.notice.stop();
    return answerIn(answer);
  }
}
