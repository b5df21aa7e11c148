// What is the player's own in a round. A private round names no players: all of it is theirs.

/** @import { Owned, Round } from "../types.js" */

/**
 * @template {Owned} Thing
 * @param {Round} round
 * @param {Thing[]} things Its bets, turns, or events of money.
 */
export function ownOf({ table, player }, things) {
  return table ? things.filter((thing) => thing.player === player) : things;
}

/** @param {Round} round */
export function hasBetIn(round) {
  return ownOf(round, round.bets).length > 0;
}

/** @param {Round} round */
export function isOwnTurn(round) {
  return round.table ? ownOf(round, round.turns ?? []).length > 0 : !round.finished;
}
