// How well the player has chosen. It follows a tab from table to table, and ends with it.

/** @import { Verdict } from "./wording.js" */
import { connection } from "../api/api.js";
import { load, store } from "../shared/storage.js";

const KEY = `coach:${connection.player}:${connection.currency.code}`;
const MISTAKES_KEPT = 10;
const FRESH = { decisions: 0, right: 0, cost: 0, mistakes: /** @type {Verdict[]} */ ([]) };

export let tally = load(KEY, FRESH, "tab");

/** Rounded down, so that 100% means no mistake. */
export function accuracy() {
  return tally.decisions ? `${Math.floor((100 * tally.right) / tally.decisions)}%` : null;
}

/** @param {Verdict} verdict */
export function add(verdict) {
  tally = {
    decisions: tally.decisions + 1,
    right: tally.right + Number(verdict.right),
    cost: tally.cost + verdict.cost,
    mistakes: verdict.right ? tally.mistakes : [verdict, ...tally.mistakes].slice(0, MISTAKES_KEPT),
  };
  store(KEY, tally, "tab");
}

export function reset() {
  tally = FRESH;
  store(KEY, tally, "tab");
}
