/** @import { AtHand } from "../types.js" */
import { find, findAll } from "../dom.js";
import { Hand } from "./hand.js";

/** The player's hands, seat by seat. */
export class Seats {
  /** @type {Map<number, Hand[]>} */
  #hands = new Map();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  clear() {
    for (const seat of this.#hands.keys()) this.#lay(seat, []);
  }

  /** @param {number} seat */
  handsOf(seat) {
    return this.#hands.get(seat) ?? [];
  }

  /** @param {AtHand} at */
  hand(at) {
    return this.handsOf(at.seat)[at.hand] ?? this.open(at);
  }

  /**
   * Makes room for a new hand, moving later ones along.
   *
   * @param {AtHand} at
   */
  open({ seat, hand }) {
    const opened = new Hand();
    this.#lay(seat, this.handsOf(seat).toSpliced(hand, 0, opened));
    return opened;
  }

  /** @param {AtHand} at */
  pointTo(at) {
    for (const hand of findAll(HTMLElement, ".in-play", this.#root))
      hand.classList.remove("in-play");
    this.hand(at).element.classList.add("in-play");
  }

  /**
   * @param {number} seat
   * @param {Hand[]} hands
   */
  #lay(seat, hands) {
    this.#hands.set(seat, hands);
    const element = find(`.seat-hands[data-seat="${seat}"]`, this.#root);
    element.replaceChildren(...hands.map((hand) => hand.element));
    element.style.setProperty("--hands", String(hands.length));
  }
}
