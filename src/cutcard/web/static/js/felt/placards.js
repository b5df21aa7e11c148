/** @import { MultiplierCard, Shoe } from "../types.js" */
import { find, findAll, make } from "../dom.js";
import { makeCard } from "./hand.js";

/** What stands beside the dealer: the multiplier cards or a side bet's odds, and the shoe. */
export class Placards {
  /** @type {Map<string, string>} This round's multipliers, by card. */
  multipliers = new Map();
  #root;
  #reveal;
  #usualTitle;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#reveal = root.querySelector("#reveal");
    this.#usualTitle = this.#reveal?.querySelector("h2")?.textContent ?? "";
    this.shoe = find(".shoe-box", root);
  }

  clear() {
    this.multipliers.clear();
    this.#reveal?.querySelector("ul")?.replaceChildren();
    this.announce(null);
    this.showOddsFor("");
  }

  /** @param {string | null} name Of a rare kind of round. */
  announce(name) {
    this.#reveal?.classList.toggle("rare", name !== null);
    this.#reveal?.querySelector("h2")?.replaceChildren(name ?? this.#usualTitle);
  }

  /** @param {MultiplierCard} shown */
  reveal({ card, times }) {
    this.multipliers.set(card, times);
    const item = make("li", {}, makeCard(card), make("b", {}, `×${times}`));
    this.#reveal?.querySelector("ul")?.append(item);
    return item;
  }

  /** @param {string} code A multiplier card that has landed in a hand. */
  lightUp(code) {
    this.#reveal?.querySelector(`[data-card="${code}"]`)?.classList.add("multiplied");
  }

  /** @param {string} upcard */
  showOddsFor(upcard) {
    for (const line of findAll(HTMLElement, "[data-upcards]", this.#root)) {
      line.hidden = !line.dataset.upcards?.split(" ").some((start) => upcard.startsWith(start));
    }
  }

  /** @param {Shoe} shoe */
  showShoe({ size, cards_dealt, cut_card }) {
    /** @param {number} cards */
    const share = (cards) => String(Math.max(0, cards - cards_dealt) / size);
    this.shoe.style.setProperty("--left", share(size));
    this.shoe.style.setProperty("--cut", share(cut_card));
  }
}
