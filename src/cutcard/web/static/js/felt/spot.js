/** @import { Money } from "../money.js" */
/** @import { Place } from "../types.js" */
import { chipFace } from "../art/chip.js";
import { find, make } from "../dom.js";
import { outcomeOf } from "./results.js";

const TALLEST_STACK = 5;

/**
 * @param {Place} one
 * @param {Place} other
 */
export function samePlace(one, other) {
  return one.seat === other.seat && one.bet === other.bet;
}

/** One betting spot. It shows chips that are in play, or chips that the player is still placing. */
export class Spot {
  #inPlay = 0;
  #placing = 0;
  #money;
  #chips;

  /**
   * @param {HTMLButtonElement} element
   * @param {Money} money
   * @param {number[]} chips The table's sizes, rising.
   */
  constructor(element, money, chips) {
    this.element = element;
    this.seat = Number(element.dataset.seat) || null;
    this.bet = element.dataset.bet ?? "";
    this.name = element.dataset.name ?? "";
    this.stack = find(".stack", element);
    this.#money = money;
    this.#chips = chips;
  }

  clear() {
    this.#inPlay = 0;
    this.element.classList.remove("asked");
    delete this.element.dataset.outcome;
    find(".net", this.element).textContent = "";
    this.element.querySelector(".pile")?.remove();
    this.#draw();
  }

  /** @param {number} amount Less than nothing takes chips away. */
  add(amount) {
    this.#inPlay += amount;
    this.#draw();
  }

  /** @param {number} amount */
  showPlacing(amount) {
    if (amount === this.#placing) return;
    this.#placing = amount;
    this.#draw();
  }

  /** @param {number} net */
  showNet(net) {
    this.element.dataset.outcome = outcomeOf(net);
    find(".net", this.element).textContent = this.#money.result(net);
  }

  /**
   * Lays cards sideways where the chips were.
   *
   * @param {HTMLElement[]} cards
   */
  gather(cards) {
    this.add(-this.#inPlay);
    const pile = make("span", { className: "pile" }, ...cards);
    pile.style.setProperty("--cards", String(cards.length));
    cards.forEach((card, place) => card.style.setProperty("--place", String(place)));
    find(".ring", this.element).append(pile);
    return pile;
  }

  #draw() {
    const amount = this.#inPlay + this.#placing;
    const tones = this.#tones(amount);
    const chips = tones.map((tone, height) => {
      const chip = chipFace(height === tones.length - 1 ? this.#money.onChip(amount) : "", tone);
      chip.style.setProperty("--height", String(height));
      return chip;
    });
    this.stack.replaceChildren(...chips);
    this.element.classList.toggle("filled", amount > 0);
    this.element.ariaLabel = amount ? `${this.name}: ${this.#money.figure(amount)}` : this.name;
  }

  /**
   * The colours of the fewest chips that make the amount, largest first.
   *
   * @param {number} amount
   */
  #tones(amount) {
    const tones = [];
    for (let left = amount; left > 0 && tones.length < TALLEST_STACK;) {
      const tone = this.#chips.findLastIndex((chip) => chip <= left);
      tones.push(Math.max(tone, 0));
      left -= this.#chips[tone] ?? left;
    }
    return tones;
  }
}
