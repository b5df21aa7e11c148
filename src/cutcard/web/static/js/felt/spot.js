/** @import { Money } from "../money.js" */
/** @import { Place } from "../types.js" */
/** @import { Verdict } from "./results.js" */
import { chipFace, goldenChipFace } from "../art/chip.js";
import { find, make } from "../dom.js";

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
  #goldenInPlay = 0;
  #placingGolden = false;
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
    this.#inPlay = this.#goldenInPlay = 0;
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

  /** @param {number} value 0 takes it away. */
  showGoldenChip(value) {
    this.#goldenInPlay = value;
    this.#draw();
  }

  /** @param {{ amount: number, golden_chip?: number }} [bet] */
  showPlacing({ amount, golden_chip } = { amount: 0 }) {
    if (amount === this.#placing && Boolean(golden_chip) === this.#placingGolden) return;
    this.#placing = amount;
    this.#placingGolden = Boolean(golden_chip);
    this.#draw();
  }

  /** @param {Verdict} verdict */
  showNet({ outcome, figure }) {
    this.element.dataset.outcome = outcome;
    find(".net", this.element).textContent = figure;
  }

  /**
   * Lays cards sideways where the chips were.
   *
   * @param {HTMLElement[]} cards
   */
  gather(cards) {
    this.#inPlay = this.#goldenInPlay = 0;
    this.#draw();
    const pile = make("span", { className: "pile" }, ...cards);
    pile.style.setProperty("--cards", String(cards.length));
    cards.forEach((card, place) => card.style.setProperty("--place", String(place)));
    find(".ring", this.element).append(pile);
    return pile;
  }

  #draw() {
    const money = this.#money;
    const golden = this.#goldenInPlay + (this.#placingGolden ? this.#placing : 0);
    const amount = this.#inPlay + this.#goldenInPlay + this.#placing;
    const cash = amount - golden;
    const tones = this.#tones(cash);
    const chips = tones.map((tone, height) =>
      chipFace(height === tones.length - 1 ? money.onChip(amount) : "", tone),
    );
    if (golden) chips.push(goldenChipFace(money.onChip(amount)));
    chips.forEach((chip, height) => chip.style.setProperty("--height", String(height)));
    this.stack.replaceChildren(...chips);
    this.element.classList.toggle("filled", amount > 0);
    const parts = [golden && `${money.figure(golden)} Golden Chip`, cash && money.figure(cash)];
    const staked = parts.filter(Boolean).join(" and ");
    this.element.ariaLabel = staked ? `${this.name}: ${staked}` : this.name;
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
