/** @import { Money } from "../money.js" */
import { find, make } from "../dom.js";

/** @param {number} net */
export function outcomeOf(net) {
  if (net === 0) return "push";
  return net > 0 ? "win" : "loss";
}

/** The list of what each bet won or lost, and why. */
export class Results {
  /** @type {{ name: string, why: string, net: number }[]} */
  #settled = [];
  #element;
  #list;
  #more;
  #money;

  /**
   * @param {HTMLElement} element
   * @param {Money} money
   */
  constructor(element, money) {
    this.#element = element;
    this.#list = find("ul", element);
    this.#more = find("button", element);
    this.#money = money;
    this.#more.addEventListener("click", () => this.#expand(this.#more.ariaExpanded !== "true"));
  }

  get net() {
    return this.#settled.reduce((sum, { net }) => sum + net, 0);
  }

  clear() {
    this.#settled = [];
    this.#element.hidden = true;
  }

  /**
   * @param {string} name
   * @param {string} why
   * @param {number} net
   */
  add(name, why, net) {
    this.#settled.push({ name, why, net });
  }

  /** The largest results come first, since a small screen shows only the top of the list. */
  show() {
    const settled = this.#settled.toSorted((a, b) => Math.abs(b.net) - Math.abs(a.net));
    const rows = settled.map(({ name, why, net }) => {
      const oddsUnbroken = why.replace(/(\d) to (\d)/, "$1\u00a0to\u00a0$2");
      const what = make("span", {}, `${name} `, make("small", {}, oddsUnbroken));
      const row = make("li", {}, what, make("b", {}, this.#money.result(net)));
      row.dataset.outcome = outcomeOf(net);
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
