/** @import { AtHand, Place } from "../../types.js" */
/** @import { People } from "../people/people.js" */
import { find, findAll, setProperties } from "../../shared/dom.js";
import { Hand } from "./hand.js";

/** The players' hands, seat by seat. */
export class Seats {
  /** @type {AtHand | undefined} */
  inPlay;
  /** @type {Map<number, Hand[]>} */
  #hands = new Map();
  #root;
  #people;

  /**
   * @param {HTMLElement} root
   * @param {People} people
   */
  constructor(root, people) {
    this.#root = root;
    this.#people = people;
    this.#count();
  }

  /** @param {Place[]} places A player alone is shown the usual seats, until a bet needs more. */
  makeRoomFor(places) {
    const isHidden = (/** @type {Place} */ { seat }) =>
      this.#root.querySelector(`.seat-spots[data-seat="${seat}"][hidden]`);
    if (places.some(isHidden)) this.showAll();
  }

  showAll() {
    for (const each of findAll(HTMLElement, ".seat-spots, .seat-hands", this.#root)) {
      each.hidden = false;
    }
    this.#count();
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
    const name = this.#people.nameOfSeat(seat);
    return this.handsOf(seat).length > 1 ? `${name}, hand ${hand + 1}` : name;
  }

  /**
   * Makes room for a new hand, moving later ones along.
   *
   * @param {AtHand} at
   */
  open({ seat, hand }) {
    const [hands, opened] = [this.handsOf(seat), new Hand()];
    const place = find(`.seat-hands[data-seat="${seat}"]`, this.#root);
    opened.element.classList.toggle("yours", this.#people.isShared && this.#people.isYours(seat));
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

  #count() {
    const row = find(".spots-row", this.#root);
    row.dataset.seats = String(row.querySelectorAll(".seat-spots:not([hidden])").length);
    setProperties(row, { "--seats": row.dataset.seats });
  }
}
