/** @import { Verdict } from "./notes.js" */
import { load, store } from "../shared/storage.js";

const MISTAKES_KEPT = 10;

/** @typedef {{ decisions: number, right: number, cost: number, mistakes: Verdict[] }} Tally */

/** @returns {Tally} */
function fresh() {
  return { decisions: 0, right: 0, cost: 0, mistakes: [] };
}

/** How well the player has chosen. It follows a tab from table to table, and ends with it. */
export class Score {
  tally;
  #key;

  /** @param {string} whose The player and the currency. */
  constructor(whose) {
    this.#key = `coach:${whose}`;
    this.tally = load(this.#key, fresh(), "tab");
  }

  /** Rounded down, so that 100% means no mistake. */
  get accuracy() {
    const { decisions, right } = this.tally;
    return decisions ? `${Math.floor((100 * right) / decisions)}%` : null;
  }

  /** @param {Verdict} verdict */
  add(verdict) {
    const { decisions, right, cost, mistakes } = this.tally;
    this.#keep({
      decisions: decisions + 1,
      right: right + Number(verdict.right),
      cost: cost + verdict.cost,
      mistakes: verdict.right ? mistakes : [verdict, ...mistakes].slice(0, MISTAKES_KEPT),
    });
  }

  reset() {
    this.#keep(fresh());
  }

  /** @param {Tally} tally */
  #keep(tally) {
    this.tally = tally;
    store(this.#key, tally, "tab");
  }
}
