/** @import { AtHand } from "../../types.js" */
import { find, findAll } from "../../shared/dom.js";
import { Hand } from "./hand.js";

/** The player's hands, seat by seat. */
export class Seats {
  /** @type {AtHand | undefined} */
  inPlay;
  /** @type {Map<number, Hand[]>} */
  #hands = new Map();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** The seats that have cards in front of them. */
  get taken() {
    const seats = [...this.#hands].map(([seat, hands]) => ({ seat, hands }));
    return seats.filter(({ hands }) => hands.some((hand) => hand.cards.length));
  }

  clear() {
    for (const hand of [...this.#hands.values()].flat()) hand.element.remove();
    this.#hands.clear();
    this.pointTo();
  }

  /** @param {number} seat */
  handsOf(seat) {
    return this.#hands.get(seat) ?? [];
  }

  /** @param {AtHand} at */
  hand(at) {
    return this.handsOf(at.seat)[at.hand] ?? this.open(at);
  }

  /** @param {AtHand} at */
  nameOf({ seat, hand }) {
    return this.handsOf(seat).length > 1 ? `Seat ${seat}, hand ${hand + 1}` : `Seat ${seat}`;
  }

  /**
   * Makes room for a new hand, moving later ones along.
   *
   * @param {AtHand} at
   */
  open({ seat, hand }) {
    const [hands, opened] = [this.handsOf(seat), new Hand()];
    const place = find(`.seat-hands[data-seat="${seat}"]`, this.#root);
    place.insertBefore(opened.element, hands[hand]?.element ?? null);
    this.#hands.set(seat, hands.toSpliced(hand, 0, opened));
    return opened;
  }

  /** @param {AtHand} [at] The hand in play, if there is one. */
  pointTo(at) {
    this.inPlay = at && { seat: at.seat, hand: at.hand };
    const lit = at && this.hand(at).element;
    for (const hand of findAll(HTMLElement, ".hand", this.#root)) {
      hand.classList.toggle("in-play", hand === lit);
    }
  }
}
