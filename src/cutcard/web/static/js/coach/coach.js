/** @import { Table } from "../table/main.js" */
/** @import { Round } from "../types.js" */
/** @import { Coaching, Verdict } from "./notes.js" */
import { Refusal } from "../api/api.js";
import { getOptional } from "../api/optional.js";
import { Details } from "./details.js";
import { perUnit } from "./notes.js";
import { Score } from "./score.js";
import { Strip } from "./strip.js";

const THINKING = "Working it out…";
const IDLE = "Advice comes with your next decision.";
const NO_ANSWER = "No advice came this time.";

/**
 * @typedef {object} Outlook All that the coach has to show.
 * @property {Coaching | null} coaching On the step that the dealer is waiting at.
 * @property {string} otherwise What to say when there is none.
 * @property {Verdict | null} verdict On the last decision, until the next deal.
 * @property {Score} score
 */

/** @param {Table} table */
export function setUpCoach(table) {
  new Coach(table).listen();
}

/** Follows play from the side. Nothing at the table waits for it. */
class Coach {
  #table;
  #strip;
  #details;
  /** @type {Outlook} */
  #outlook;
  /** @type {Round | null} */
  #waiting = null;
  /** @type {{ route: string, answer: Promise<Coaching | string> } | null} */
  #asked = null;
  #deals = 0;

  /** @param {Table} table */
  constructor(table) {
    const { setup, game, felt } = table;
    this.#table = table;
    this.#strip = new Strip(game, felt.money);
    this.#details = new Details(game, felt.money);
    const score = new Score(`${setup.player}:${setup.currency.code}`);
    this.#outlook = { coaching: null, otherwise: IDLE, verdict: null, score };
  }

  listen() {
    const { bus, settings } = this.#table;
    bus.on("dealt", (round) => {
      this.#deals++;
      this.#show({ verdict: null });
      if (this.#isOn && !round.finished) void this.#ask(round); // While the cards are travelling.
    });
    bus.on("waiting", (round) => this.#waitAt(round));
    bus.on("shown", () => this.#waitAt(null));
    bus.on("chosen", ({ round, action }) => {
      const wasAsked = round.phase !== "insurance" || settings.isOn("insurance");
      if (this.#isOn && wasAsked) void this.#judge(round, action);
      void this.#waitAt(null, "");
    });
    settings.addEventListener("change", () => this.#waitAt(this.#waiting));
    addEventListener("online", () => this.#waiting && this.#waitAt(this.#waiting));
    this.#details.listen({
      reset: () => {
        this.#outlook.score.reset();
        this.#show({ verdict: null });
      },
      switchOff: () => settings.set("coach", false),
    });
    this.#show({});
  }

  get #isOn() {
    return this.#table.settings.isOn("coach");
  }

  /**
   * @param {Round | null} round
   * @param {string} [otherwise]
   */
  async #waitAt(round, otherwise = IDLE) {
    this.#waiting = round;
    this.#show({ coaching: null, otherwise: round ? THINKING : otherwise });
    if (!round || !this.#isOn) return;
    const answer = await this.#ask(round);
    if (this.#waiting !== round) return;
    this.#show(typeof answer === "string" ? { otherwise: answer } : { coaching: answer });
  }

  /**
   * The player may have been quicker than the coach, who can still be asked about that step.
   *
   * @param {Round} round
   * @param {string} chosen
   */
  async #judge(round, chosen) {
    const deal = this.#deals;
    const answer = await this.#ask(round);
    const decision = typeof answer === "string" ? null : answer.decision;
    const choice = decision?.choices.find(({ action }) => action === chosen);
    if (!decision || !choice) return;
    const { situation, best } = decision;
    const verdict = { situation, chosen, best, cost: choice.cost, right: choice.is_best };
    this.#outlook.score.add(verdict);
    this.#show(deal === this.#deals ? { verdict } : {});
  }

  /**
   * @param {Round} round
   * @returns {Promise<Coaching | string>} A string says why there is no advice.
   */
  #ask({ id, step }) {
    const route = `rounds/${id}/coach?step=${step}`;
    if (this.#asked?.route === route) return this.#asked.answer;
    /** @param {unknown} [error] */
    const failed = (error) => {
      if (this.#asked?.route === route) this.#asked = null;
      const isOff = error instanceof Refusal && error.code === "coach-off";
      return isOff ? "The house has switched the coach off." : NO_ANSWER;
    };
    const answer = getOptional(this.#table.setup, route).then((reply) => reply ?? failed(), failed);
    this.#asked = { route, answer };
    return answer;
  }

  /** @param {Partial<Outlook>} change */
  #show(change) {
    const outlook = Object.assign(this.#outlook, change);
    const decision = this.#isOn ? outlook.coaching?.decision : null;
    const notes = decision?.choices.map(({ action, ev }) => [action, perUnit(ev)]) ?? [];
    this.#table.dock.advise(
      decision ? { notes: Object.fromEntries(notes), best: decision.best } : {},
    );
    this.#strip.show(this.#isOn ? outlook : null);
    this.#details.show(outlook);
  }
}
