/** @import { Bet, Place } from "../types.js" */
import { samePlace } from "../felt/parts/spot.js";

/** @param {readonly Bet[]} bets */
export function totalOf(bets) {
  return bets.reduce((sum, bet) => sum + bet.amount, 0);
}

/** @param {readonly Bet[]} bets */
export function cashOf(bets) {
  return totalOf(bets.filter((bet) => !bet.golden_chip));
}

/** @param {readonly Bet[]} bets A Golden Chip stays as it is. */
export function doubled(bets) {
  return bets.map((bet) => (bet.golden_chip ? bet : { ...bet, amount: 2 * bet.amount }));
}

/** The chips that the player has put down but not yet sent to the house. */
export class PendingBets {
  /** @type {readonly Bet[]} */
  bets = [];
  /** @type {(readonly Bet[])[]} */
  #earlier = [];

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** @param {Place} place */
  on(place) {
    return this.bets.find((bet) => samePlace(bet, place));
  }

  /**
   * The bets as they would be with this stake on one place.
   *
   * @param {Place} place
   * @param {Omit<Bet, keyof Place>} stake
   */
  with({ seat, bet }, stake) {
    const others = this.bets.filter((each) => !samePlace(each, { seat, bet }));
    return [...others, { seat, bet, ...stake }];
  }

  /** @param {readonly Bet[]} bets */
  change(bets) {
    this.#earlier.push(this.bets);
    this.bets = bets;
  }

  /** With no change left to take back, it takes back the chips. */
  undo() {
    this.bets = this.#earlier.pop() ?? [];
  }

  /**
   * Takes bets off for good, so that no undo brings them back.
   *
   * @param {(bet: Bet) => boolean} stays
   */
  keepOnly(stays) {
    if ([this.bets, ...this.#earlier].flat().every(stays)) return;
    this.bets = this.bets.filter(stays);
    this.#earlier = [];
  }
}
