import { makeCard } from "../../art/card.js";
import { Hand } from "./hand.js";

export class DealerHand extends Hand {
  holeCard = makeCard(null);
  /** @type {HTMLElement | undefined} */
  #upcard;

  /**
   * @param {string} code
   * @param {boolean} marksUpcard Where bets are made on the up-card, it must stay identifiable.
   */
  take(code, marksUpcard) {
    const card = makeCard(code);
    // The dealer faces us, so drawing to our left keeps the up-card second from the dealer's left.
    const toOurLeft = marksUpcard && this.#upcard !== undefined;
    this.lay(toOurLeft ? [card, ...this.cards] : [...this.cards, card]);
    if (toOurLeft) this.#upcard?.classList.add("forward");
    this.#upcard ??= card;
    return card;
  }

  takeHoleCard() {
    this.lay([...this.cards, this.holeCard]);
    return this.holeCard;
  }
}
