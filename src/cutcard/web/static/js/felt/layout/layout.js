/** @import { Dealer } from "../parts/dealer.js" */
/** @import { Placards } from "../parts/placards.js" */
/** @import { Seats } from "../parts/seats.js" */
/** @import { Box, Room } from "./seating.js" */
import { find, findAll } from "../../shared/dom.js";
import { fanOut } from "./fan.js";
import { seatHands } from "./seating.js";

const DEALER = { widestStep: 1.06, mostRows: 1 };
/** The share of the dealer's room that is kept for pushing the up-card forward. */
const FORWARD = 0.07;
/** With more hands than this, a small screen gives them the odds placard's room. */
const CROWD = 10;

/** Measures the room that the stylesheet has left on the felt, and lays the hands in it. */
export class Layout {
  #root;
  #dealer;
  #seats;
  #placards;

  /**
   * @param {HTMLElement} root
   * @param {Dealer} dealer
   * @param {Seats} seats
   * @param {Placards} placards
   */
  constructor(root, dealer, seats, placards) {
    this.#root = root;
    this.#dealer = dealer;
    this.#seats = seats;
    this.#placards = placards;
    document.fonts.ready.then(() => this.arrange());
    const watcher = new ResizeObserver(() => this.arrange());
    for (const part of [root, ...findAll(HTMLElement, ".plate, .seat-spots", root)]) {
      watcher.observe(part);
    }
  }

  arrange() {
    if (!this.#root.isConnected) return;
    const { taken } = this.#seats;
    this.#root.classList.toggle("crowded", taken.flatMap(({ hands }) => hands).length > CROWD);
    this.#placards.fit();
    const gauge = find(".gauge", this.#root);
    const { offsetWidth: largest, offsetHeight: overhang } = gauge;
    const em = parseFloat(getComputedStyle(gauge).fontSize);
    const { offsetWidth: width, offsetHeight: height } = find("#dealer", this.#root);
    const seats = taken.map(({ seat, hands }) => {
      const spot = this.#boxOf(find(`.spot.main[data-seat="${seat}"]`, this.#root));
      return { x: (spot.left + spot.right) / 2, hands: hands.map((hand) => hand.cards.length) };
    });
    const { inPlay } = this.#seats;
    const index = inPlay && { ...inPlay, seat: taken.findIndex((t) => t.seat === inPlay.seat) };
    const positions = seatHands({ ...this.#measure(), largest, overhang }, seats, index);

    for (const [place, { seat, hands }] of taken.entries()) {
      positions[place]?.forEach((position, hand) => hands[hand]?.moveTo(position, em, seat));
    }
    const room = { width, height: (1 - FORWARD) * (height - overhang) };
    const fan = fanOut(this.#dealer.hand.cards.length, room, { ...DEALER, largest });
    this.#dealer.hand.moveTo({ x: width / 2, top: 0, fan, tagRoom: width }, em);
  }

  /** @returns {Omit<Room, "largest" | "overhang">} */
  #measure() {
    /** @param {string} selector */
    const boxes = (selector) =>
      findAll(HTMLElement, selector, this.#root)
        .filter((element) => element.offsetWidth > 0)
        .map((element) => this.#boxOf(element));
    const spots = this.#boxOf(find(".spots-row", this.#root));
    const call = this.#boxOf(find(".call", this.#root));
    return {
      bounds: { ...spots, top: this.#boxOf(find("#dealer", this.#root)).bottom },
      above: boxes(".call, .placard, .shoe, .dealer-spots"),
      below: boxes(".spots-row .spot:not(.insurance)"),
      stage: find("#notice", this.#root).textContent ? { ...call, top: call.bottom } : call,
      pitch: find(".seat-spots", this.#root).offsetWidth,
    };
  }

  /**
   * @param {Element} element
   * @returns {Box}
   */
  #boxOf(element) {
    const { x, y } = this.#root.getBoundingClientRect();
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return { left: left - x, right: right - x, top: top - y, bottom: bottom - y };
  }
}
