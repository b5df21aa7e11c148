// The table's clocks. Their times are the house's, which this device's need not agree with.

/** @import { Clock } from "../types.js" */
import { houseTime } from "../api/retry.js";
import * as state from "./state.js";

/** @returns {Clock[]} */
export function running() {
  if (!state.table) return [];
  const { players, bets_close_at, bet_seconds, decision_seconds } = state.table;
  return [
    { player: null, at: bets_close_at, seconds: bet_seconds },
    ...players.map(({ player, decides_by: at }) => ({ player, at, seconds: decision_seconds })),
  ].flatMap(({ at, ...clock }) => (at ? { ...clock, endsAt: performance.now() + msTo(at) } : []));
}

export function msToBet() {
  return msTo(state.me() && state.table?.bets_close_at);
}

export function msToDecide() {
  return msTo(state.me()?.decides_by);
}

/** @param {string | null} [iso] */
function msTo(iso) {
  return iso ? Date.parse(iso) - houseTime() : Infinity;
}
