/** @import { Round } from "../types.js" */

/**
 * @typedef {object} Items
 * @property {Round} waiting The cards are down, and the dealer is waiting for the player.
 * @property {{ round: Round, action: string, seat?: number | null, amount?: number }} chosen
 *   The house has taken an action. `round` is as it stood before; nothing new is drawn yet.
 * @property {Round} dealt The house has taken the opening bets; no card is drawn yet.
 * @property {Round} shown The round is over, and its last chip has moved.
 * @property {null} resumed The table has taken in whatever was played elsewhere.
 * @property {string} limited Why the player's own loss limit has refused a stake.
 * @property {null} swept The finished round has been cleared away.
 */

/** Tells the parts around the table how play is going. The dealer never waits for a listener. */
export class EventBus {
  #target = new EventTarget();

  /**
   * @template {keyof Items} Kind
   * @param {Kind} kind
   * @param {(item: Items[Kind]) => unknown} listener
   */
  on(kind, listener) {
    this.#target.addEventListener(kind, (event) =>
      listener(/** @type {CustomEvent<Items[Kind]>} */ (event).detail),
    );
  }

  /**
   * @template {keyof Items} Kind
   * @param {Kind} kind
   * @param {Items[Kind]} detail
   */
  emit(kind, detail) {
    this.#target.dispatchEvent(new CustomEvent(kind, { detail }));
  }
}
