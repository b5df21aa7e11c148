/** @import { Count } from "../../types.js" */
/** @import { Verdict } from "../events/verdict.js" */
/** @import { Position } from "../layout/seating.js" */
import { cardName } from "../../art/card.js";
import { make, setProperties } from "../../shared/dom.js";
import { Tag } from "./tag.js";

/** A fan of cards, and the tag on it. */
export class Hand {
  /** @type {HTMLElement[]} From left to right. */
  cards = [];
  #fan = make("div", { className: "fan" });
  #tag = new Tag();
  element = make("div", { className: "hand" }, this.#fan, this.#tag.element);

  /** What it won or lost, once it is settled. */
  get net() {
    return this.#tag.verdict?.net ?? 0;
  }

  /** Its total, for a listener. */
  get total() {
    const { total, times } = this.#tag;
    return [total.long.toLowerCase(), times.replace("×", "times ")].filter(Boolean).join(", ");
  }

  /** Its face-up cards and its total, for a listener. */
  get description() {
    const names = this.cards.flatMap(({ dataset }) => (dataset.card ? cardName(dataset.card) : []));
    return `${names.join(", ")}: ${this.total}`;
  }

  /** @param {HTMLElement[]} cards From left to right. */
  lay(cards) {
    for (const card of this.cards) if (!cards.includes(card)) card.remove();
    // Cards that stay are not put in again, which would make them jump instead of slide.
    for (const [place, card] of cards.entries()) {
      if (card.parentNode !== this.#fan)
        this.#fan.insertBefore(card, this.#fan.children[place] ?? null);
    }
    this.cards = cards;
  }

  /**
   * @param {Position} position
   * @param {number} em The size of the tag's type.
   * @param {number} [seat]
   */
  moveTo({ x, top, fan, tagRoom, isStaged }, em, seat) {
    setProperties(this.element, {
      left: `${x - fan.width / 2}px`,
      top: `${top}px`,
      width: `${fan.width}px`,
      height: `${fan.height}px`,
    });
    for (const [place, card] of this.cards.entries()) {
      setProperties(card, {
        left: `${(place % fan.perRow) * fan.step * fan.card}px`,
        top: `${Math.floor(place / fan.perRow) * fan.rowStep * fan.card}px`,
        width: `${fan.card}px`,
      });
    }
    this.#tag.seat = isStaged ? `Seat ${seat}` : "";
    this.#tag.draw(tagRoom / em);
  }

  /** @param {Count} count */
  showCount({ total, soft, multiplier, multiplier_cards }) {
    const short = String(total);
    this.#tag.total = { long: soft ? `Soft ${total}` : short, short };
    this.#tag.times = multiplier ? `×${multiplier}` : "";
    this.#tag.draw();
    for (const code of multiplier_cards) {
      this.cards.find((each) => each.dataset.card === code)?.classList.add("multiplied");
    }
  }

  /** @param {string} ending */
  end(ending) {
    const { long, short } = this.#tag.total;
    /** @type {Record<string, string>} */
    const names = { bust: `Bust ${short}`, blackjack: "Blackjack", charlie: "Charlie" };
    this.#tag.total = { long: names[ending] ?? long, short };
    this.#tag.draw();
    this.element.dataset.ending = ending;
  }

  /** @param {Verdict} verdict */
  settle(verdict) {
    this.element.dataset.outcome = verdict.outcome;
    this.#tag.verdict = verdict;
    if (verdict.outcome !== "win") this.#tag.times = "";
    this.#tag.draw();
  }
}
