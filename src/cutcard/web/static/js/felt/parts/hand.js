/** @import { Count } from "../../types.js" */
/** @import { Verdict } from "../events/verdict.js" */
/** @import { Position } from "../layout/seating.js" */
import { cardName } from "../../art/card.js";
import { make, setProperties, setText } from "../../shared/dom.js";

/** Generous widths, in ems, of a character and of the padding round a part of the tag. */
const CHARACTER = 0.54;
const PADDING = 0.8;
/** @type {Record<string, string>} The endings that make a hand's total beside the point. */
const ENDINGS = {
  blackjack: "Blackjack",
  charlie: "Charlie",
  surrendered: "Surrendered",
  rescued: "Rescued",
};

/** @typedef {{ seat: string, total: string, shortTotal: string, times: string, free: string, roomEm: number }} Tag */

/** A fan of cards, with a tag for its total, its multiplier, its free stakes and its result. */
export class Hand {
  /** @type {HTMLElement[]} From left to right. */
  cards = [];
  /** @type {Verdict | undefined} */
  verdict;
  ending = "";
  #freeStakes = 0;
  #tag = { seat: "", total: "", shortTotal: "", times: "", free: "", roomEm: Infinity };
  #tagParts = ["seat", "total", "times", "free", "figure"].map((className) =>
    make("span", { className }),
  );
  #fan = make("div", { className: "fan" });
  element = make(
    "div",
    { className: "hand" },
    this.#fan,
    make("div", { className: "tag" }, ...this.#tagParts),
  );

  /** Its total, for a listener. */
  get total() {
    const { total, times } = this.#tag;
    const free = this.#freeStakes && freeStakesInWords(this.#freeStakes);
    return [total.toLowerCase(), times.replace("×", "times "), free].filter(Boolean).join(", ");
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
    this.#retag({ seat: isStaged ? `Seat ${seat}` : "", roomEm: tagRoom / em });
  }

  /** @param {Count} count */
  showCount({ total, soft, multiplier, multiplier_cards }) {
    const times = multiplier ? `×${multiplier}` : "";
    this.#retag({ total: soft ? `Soft ${total}` : `${total}`, shortTotal: `${total}`, times });
    for (const code of multiplier_cards) {
      this.cards.find((each) => each.dataset.card === code)?.classList.add("multiplied");
    }
  }

  addFreeStake() {
    this.#freeStakes++;
    this.#retag({ free: this.#freeStakes > 1 ? `${this.#freeStakes} free` : "Free" });
  }

  /** @param {string} ending */
  end(ending) {
    const { total, shortTotal } = this.#tag;
    this.#retag({ total: ending === "bust" ? `Bust ${shortTotal}` : (ENDINGS[ending] ?? total) });
    this.element.dataset.ending = this.ending = ending;
  }

  /** @param {Verdict} verdict */
  settle(verdict) {
    this.verdict = verdict;
    this.#retag(verdict.outcome === "win" ? {} : { times: "", free: "" });
    this.element.dataset.outcome = verdict.outcome;
  }

  /** @param {Partial<Tag>} change The tag says as much as there is room for. */
  #retag(change) {
    const { seat, total, shortTotal, times, free, roomEm } = Object.assign(this.#tag, change);
    const { figure = "", brief = "", sign = "" } = this.verdict ?? {};
    const wordings = [
      [seat, total, times, free, figure],
      ["", total, times, free, figure],
      ["", shortTotal, times, free, figure],
      ["", shortTotal, times, "", figure],
      ["", shortTotal, times, "", brief],
      ["", shortTotal, "", "", brief],
      ["", shortTotal, "", "", sign],
    ];
    const texts = wordings.find((each) => widthOf(each) <= roomEm) ?? ["", shortTotal];
    for (const [index, part] of this.#tagParts.entries()) setText(part, texts[index] ?? "");
  }
}

/** @param {number} count */
function freeStakesInWords(count) {
  return count > 1 ? `with ${count} free stakes` : "with a free stake";
}

/** @param {string[]} texts */
function widthOf(texts) {
  return texts.reduce((sum, text) => sum + (text ? text.length * CHARACTER + PADDING : 0), 0);
}
