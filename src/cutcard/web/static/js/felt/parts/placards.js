/** @import { MultiplierCard } from "../../types.js" */
import { makeCard } from "../../art/card.js";
import { find, findAll, make, setProperties } from "../../shared/dom.js";

/** @param {MultiplierCard} shown */
export function multiplierItem({ card, times }) {
  const heat = String([3, 5, 10].filter((step) => Number(times) >= step).length);
  return make("li", { dataset: { heat } }, makeCard(card), make("b", {}, `×${times}`));
}

/** What stands beside the dealer: the multiplier cards, or a side bet's odds. */
export class Placards {
  #root;
  #reveal;
  #usualTitle;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#reveal = root.querySelector("#reveal");
    this.#usualTitle = this.#reveal?.querySelector("h2")?.textContent ?? "";
  }

  clear() {
    this.reveal(null, []);
    this.showOddsFor("");
    for (const line of this.#lines) line.classList.remove("paid");
  }

  /**
   * @param {string | null} name Of a rare kind of round.
   * @param {MultiplierCard[]} cards
   * @returns {HTMLElement[]} One for each card.
   */
  reveal(name, cards) {
    const items = cards.map(multiplierItem);
    const list = this.#reveal?.querySelector("ul");
    this.#reveal?.querySelector("h2")?.replaceChildren(name ?? this.#usualTitle);
    list?.replaceChildren(...items);
    if (list) setProperties(list, { "--cards": cards.length });
    return items;
  }

  /** @param {string} code A multiplier card that has landed in a hand. */
  lightUp(code) {
    const card = this.#reveal?.querySelector(`[data-card="${code}"]`);
    card?.classList.add("multiplied");
    return card;
  }

  /**
   * A list shows only the lines of this up-card. A grid shows all, and picks them out.
   * @param {string} upcard
   */
  showOddsFor(upcard) {
    for (const part of findAll(HTMLElement, "[data-upcards]", this.#root)) {
      const applies = Boolean(part.dataset.upcards?.split(" ").some((up) => upcard.startsWith(up)));
      if (part.closest("table")) part.ariaCurrent = String(applies);
      else part.hidden = !applies;
    }
    this.fit();
  }

  /** @param {{ bet: string, line: string | null }} paid */
  markLine({ bet, line }) {
    // In a grid, one line may fill the cells of several up-cards.
    const posted = this.#lines.find(
      ({ dataset, ariaCurrent }) =>
        dataset.bet === bet && dataset.line === line && ariaCurrent !== "false",
    );
    posted?.classList.add("paid");
  }

  /** Odds that do not fit even when halved are left to the paytable, rather than cut off. */
  fit() {
    const odds = this.#root.querySelector("#odds");
    if (!odds) return;
    const overflows = () => {
      const { scrollWidth, clientWidth, scrollHeight, clientHeight } = find(".posted", odds);
      return scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 2;
    };
    odds.classList.remove("halved", "brief");
    for (const way of ["halved", "brief"]) odds.classList.toggle(way, overflows());
  }

  get #lines() {
    return findAll(HTMLElement, "[data-line]", this.#root);
  }
}
