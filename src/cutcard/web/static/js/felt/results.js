/** @import { Money } from "../money.js" */
/** @import { Result } from "../types.js" */
import { find, make } from "../dom.js";

/**
 * @typedef {object} Verdict
 * @property {number} net
 * @property {boolean} chipIsUsed
 * @property {string} outcome
 * @property {string} figure
 * @property {string} why
 */

/** @param {number} net */
function outcomeOf(net) {
  if (net === 0) return "push";
  return net > 0 ? "win" : "loss";
}

/**
 * How a bet came out, for the player's cash. Losing a Golden Chip costs none, but is no push.
 *
 * @param {Result} result
 * @param {Money} money
 * @returns {Verdict}
 */
export function verdictOn({ stake, returned, why, golden_chip: chip }, money) {
  const net = returned - stake;
  const chipIsUsed = chip?.kept === false;
  const onlyTheChip = chipIsUsed && net === 0;
  return {
    net,
    chipIsUsed,
    outcome: onlyTheChip ? "loss" : outcomeOf(net),
    figure: onlyTheChip ? "Chip used" : money.result(net),
    why: chip?.kept ? `${why}; chip returned` : why,
  };
}

/** The list of what each bet won or lost, and why. */
export class Results {
  /** @type {(Verdict & { name: string })[]} */
  #settled = [];
  #element;
  #list;
  #more;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    this.#list = find("ul", element);
    this.#more = find("button", element);
    this.#more.addEventListener("click", () => this.#expand(this.#more.ariaExpanded !== "true"));
  }

  get net() {
    return this.#settled.reduce((sum, { net }) => sum + net, 0);
  }

  get chipIsUsed() {
    return this.#settled.some((each) => each.chipIsUsed);
  }

  clear() {
    this.#settled = [];
    this.#element.hidden = true;
  }

  /**
   * @param {string} name
   * @param {Verdict} verdict
   */
  add(name, verdict) {
    this.#settled.push({ name, ...verdict });
  }

  /** The largest results come first, since a small screen shows only the top of the list. */
  show() {
    const settled = this.#settled.toSorted((a, b) => Math.abs(b.net) - Math.abs(a.net));
    const rows = settled.map(({ name, why, figure, outcome }) => {
      const oddsUnbroken = why.replace(/(\d) to (\d)/, "$1\u00a0to\u00a0$2");
      const what = make("span", {}, `${name} `, make("small", {}, oddsUnbroken));
      const row = make("li", {}, what, make("b", {}, figure));
      row.dataset.outcome = outcome;
      return row;
    });
    this.#list.replaceChildren(...rows);
    this.#expand(false);
    this.#element.hidden = false;
    // Measured without the button, which takes room from the list.
    this.#more.hidden = true;
    this.#more.hidden = this.#list.scrollHeight <= this.#list.clientHeight;
  }

  /** @param {boolean} expanded */
  #expand(expanded) {
    this.#more.ariaExpanded = String(expanded);
    this.#more.textContent = expanded ? "Show less" : `Show all ${this.#settled.length}`;
  }
}
