/** @import { Count } from "../types.js" */
/** @import { Verdict } from "./results.js" */
import { cardBack, cardFace } from "../art/card.js";
import { make } from "../dom.js";

/** @type {Record<string, string>} */
const ENDINGS = { blackjack: "Blackjack", charlie: "Charlie" };

/** @param {string | null} code Null for a card that is face down. */
export function makeCard(code) {
  const card = make("div", { className: "card" });
  showFace(card, code);
  return card;
}

/**
 * @param {HTMLElement} card
 * @param {string | null} code
 */
export function showFace(card, code) {
  card.replaceChildren(code ? cardFace(code) : cardBack());
  card.dataset.card = code ?? "";
}

/** A fan of cards with its total under it. */
export class Hand {
  /** @type {HTMLElement[]} From left to right. */
  cards = [];
  #fan = make("div", { className: "fan" });
  #total = make("span", { className: "total" });
  #times = make("span", { className: "times" });
  #verdict = make("div", { className: "verdict" });
  #points = 0;
  element = make(
    "div",
    { className: "hand" },
    this.#fan,
    make("div", { className: "tags" }, this.#total, this.#times),
    this.#verdict,
  );

  /** @param {HTMLElement[]} cards From left to right. */
  lay(cards) {
    this.cards = cards;
    this.#fan.replaceChildren(...cards);
    this.#fan.style.setProperty("--cards", String(cards.length));
    cards.forEach((card, place) => card.style.setProperty("--place", String(place)));
  }

  /**
   * @param {Count} count
   * @param {Map<string, string>} [multipliers] This round's, by card.
   */
  showCount(count, multipliers) {
    this.#points = count.total;
    this.#total.textContent = count.soft ? `Soft ${count.total}` : String(count.total);
    this.#times.textContent = count.multiplier ? `×${count.multiplier}` : "";
    for (const code of count.multiplier_cards) {
      const card = this.cards.find((each) => each.dataset.card === code);
      card?.classList.add("multiplied");
      card?.setAttribute("data-times", `×${multipliers?.get(code)}`);
    }
  }

  /** @param {string} ending */
  end(ending) {
    this.element.dataset.ending = ending;
    this.element.classList.remove("in-play");
    if (ending === "bust") this.#total.textContent = `Bust ${this.#points}`;
    else if (ending in ENDINGS) this.#total.textContent = ENDINGS[ending] ?? "";
  }

  /** @param {Verdict} verdict */
  settle({ outcome, figure, why }) {
    this.element.dataset.outcome = outcome;
    this.#verdict.replaceChildren(make("b", {}, figure), make("small", {}, why));
  }
}
