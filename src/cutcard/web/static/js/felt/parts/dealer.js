import { makeCard } from "../../art/card.js";
import { Hand } from "./hand.js";

/** The dealer's cards. */
export class Dealer {
  hand = new Hand();
  holeCard = makeCard(null);
  #element;
  #marksUpcard;
  /** @type {HTMLElement | undefined} */
  #upcard;

  /**
   * @param {HTMLElement} element
   * @param {boolean} marksUpcard Where bets are made on the up-card, it must stay identifiable.
   */
  constructor(element, marksUpcard) {
    this.#element = element;
    this.#marksUpcard = marksUpcard;
    this.clear();
  }

  clear() {
    this.hand = new Hand();
    this.holeCard = makeCard(null);
    this.#upcard = undefined;
    this.#element.replaceChildren(this.hand.element);
  }

  /** @param {string} code */
  take(code) {
    const card = makeCard(code);
    // The dealer faces us, so drawing to our left keeps the up-card second from the dealer's left.
    const toOurLeft = this.#marksUpcard && this.#upcard !== undefined;
    this.hand.lay(toOurLeft ? [card, ...this.hand.cards] : [...this.hand.cards, card]);
    if (toOurLeft) this.#upcard?.classList.add("forward");
    this.#upcard ??= card;
    return card;
  }

  takeHoleCard() {
    this.hand.lay([...this.hand.cards, this.holeCard]);
    return this.holeCard;
  }
}
