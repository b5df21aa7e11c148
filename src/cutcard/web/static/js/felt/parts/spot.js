/** @import { Money } from "../../shared/money.js" */
/** @import { Bet, Place } from "../../types.js" */
/** @import { Figures } from "../events/verdict.js" */
import { chipFace, chipStack, freeButton, GOLDEN } from "../../art/chip.js";
import { find, make, setProperties } from "../../shared/dom.js";

const TALLEST_STACK = 5;

/**
 * @param {Place} one
 * @param {Place} other
 */
export function samePlace(one, other) {
  return one.seat === other.seat && one.bet === other.bet;
}

/** One betting spot. Its chips are in play, or down for the next deal, or still being placed. */
export class Spot {
  /** Its name and what is on it, if anything is. */
  summary = "";
  #inPlay = 0;
  #goldenInPlay = 0;
  /** @type {Bet | undefined} */
  #placing;
  /** @type {{ amount: number, golden_chip: boolean } | undefined} */
  #down;
  #others = "";
  /** @type {Figures | undefined} */
  #net;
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
    this.isOnDealer = element.matches(".on-dealer");
    this.stack = find(".stack", element);
    this.#money = money;
    this.#chips = chips;
  }

  get hasGoldenChip() {
    return this.#goldenInPlay > 0;
  }

  clear() {
    this.#inPlay = this.#goldenInPlay = 0;
    this.#net = undefined;
    this.element.classList.remove("asked");
    for (const each of this.element.querySelectorAll(".pile, .lammer")) each.remove();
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

  /** Its button stays until the table is cleared, as a side bet may count them. */
  addFreeStake() {
    const laid = this.element.querySelectorAll(".lammer").length;
    const button = make("span", { className: "lammer" }, freeButton(laid + 1));
    setProperties(button, { "--height": Math.min(laid, TALLEST_STACK - 1) });
    this.element.append(button);
    return button;
  }

  /** @param {Bet} [bet] */
  showPlacing(bet) {
    if (bet === this.#placing) return;
    this.#placing = bet;
    this.#draw();
  }

  /** @param {{ amount: number, golden_chip: boolean }} [bet] Accepted for a shared table's deal. */
  showDown(bet) {
    if (bet?.amount === this.#down?.amount && bet?.golden_chip === this.#down?.golden_chip) return;
    this.#down = bet;
    this.#draw();
  }

  /** @param {{ name: string, amount: number }[]} bets Other people's: a small chip each. */
  showOthers(bets) {
    const told = bets.map(({ name, amount }) => `${name} ${this.#money.figure(amount)}`).join(", ");
    if (told === this.#others) return;
    this.#others = this.element.title = told;
    const chips = bets.map(({ amount }) => {
      const tone = this.#chips.findLastIndex((chip) => chip <= amount);
      return chipFace(this.#money.onChip(amount), Math.max(tone, 0));
    });
    this.element.querySelector(".others")?.remove();
    if (told) this.element.append(make("span", { className: "others" }, ...chips));
  }

  /** @param {Figures} net */
  showNet(net) {
    this.#net = net;
    this.#draw();
  }

  /**
   * Chips on their way here, or from here. The caller takes them away again.
   *
   * @param {number} amount
   */
  looseChips(amount) {
    const loose = make("span", { className: "stack" }, this.#stackOf(amount, 0));
    this.stack.after(loose);
    return loose;
  }

  /**
   * Lays cards sideways where the chips were.
   *
   * @param {HTMLElement[]} cards
   */
  gather(cards) {
    this.#inPlay = this.#goldenInPlay = 0;
    this.#draw();
    for (const [place, card] of cards.entries()) {
      card.removeAttribute("style");
      setProperties(card, { "--from-top": Math.min(3, cards.length - 1 - place) });
    }
    const pile = make("span", { className: "pile", ariaHidden: "true" }, ...cards);
    this.stack.after(pile);
    return pile;
  }

  #draw() {
    const [money, net, { dataset }] = [this.#money, this.#net, this.element];
    // Chips that are being placed will take the place of any that are down.
    const { amount: next = 0, golden_chip: isGolden } = this.#placing ?? this.#down ?? {};
    const isDown = next === this.#down?.amount;
    const golden = this.#goldenInPlay + (isGolden ? next : 0);
    const amount = this.#inPlay + this.#goldenInPlay + next;
    const cash = amount - golden;
    this.stack.replaceChildren(...(amount ? [this.#stackOf(cash, golden)] : []));
    this.element.classList.toggle("filled", amount > 0);
    this.element.classList.toggle("placing", next > 0 && !isDown);
    this.element.classList.toggle("accepted", isDown);
    find(".amount", this.element).textContent = net?.brief ?? (amount ? money.onChip(amount) : "");
    if (net) dataset.outcome = net.outcome;
    else delete dataset.outcome;
    const parts = [golden && `${money.figure(golden)} Golden Chip`, cash && money.figure(cash)];
    const staked = net?.figure ?? parts.filter(Boolean).join(" and ");
    this.summary = staked && `${this.name}: ${staked}`;
    find(".name", this.element).textContent = this.summary || this.name;
  }

  /**
   * The fewest chips that make the amount, largest at the bottom, as high as a stack goes.
   *
   * @param {number} cash
   * @param {number} golden
   */
  #stackOf(cash, golden) {
    const chips = [];
    for (let left = cash; left > 0 && chips.length < TALLEST_STACK;) {
      const tone = this.#chips.findLastIndex((chip) => chip <= left);
      const value = this.#chips[tone] ?? left;
      const label = tone < 0 || this.bet === "insurance" ? "" : this.#money.denomination(value);
      chips.push({ tone: Math.max(tone, 0), label });
      left -= value;
    }
    if (golden) chips.push({ tone: GOLDEN, label: this.#money.denomination(golden) });
    return chipStack(chips);
  }
}
