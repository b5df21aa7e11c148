// The chips that the player has put down but not yet sent to the house.

/** @import { Bet, Place } from "../types.js" */
import { samePlace } from "../felt/parts/spot.js";

/** @type {readonly Bet[]} */
export let bets = [];
/** @type {(readonly Bet[])[]} */
let earlier = [];

export function canUndo() {
  return earlier.length > 0;
}

/** @param {Place} place */
export function on(place) {
  return bets.find((bet) => samePlace(bet, place));
}

/**
 * The bets as they would be with this stake on one place.
 *
 * @param {Place} place
 * @param {Omit<Bet, keyof Place>} stake
 */
export function plus({ seat, bet }, stake) {
  return [...bets.filter((each) => !samePlace(each, { seat, bet })), { seat, bet, ...stake }];
}

/** @param {readonly Bet[]} next */
export function change(next) {
  earlier.push(bets);
  bets = next;
}

/** With no change left to take back, it takes back the chips. */
export function undo() {
  bets = earlier.pop() ?? [];
}

/** @param {(bet: Bet) => boolean} stays The others go for good: no undo brings them back. */
export function keepOnly(stays) {
  if ([bets, ...earlier].flat().every(stays)) return;
  bets = bets.filter(stays);
  earlier = [];
}
