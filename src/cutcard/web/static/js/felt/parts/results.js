/** @import { Verdict } from "../events/verdict.js" */
import { find, make } from "../../shared/dom.js";

/** What each bet won or lost, and why. The list opens from a button beside the dealer's notice. */
export class Results {
  /** @type {(Verdict & { name: string })[]} */
  #settled = [];
  #list;
  #opener;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#list = find("#results ul", root);
    this.#opener = find("#open-results", root);
  }

  get net() {
    return this.#settled.reduce((sum, { net }) => sum + net, 0);
  }

  get staked() {
    return this.#settled.reduce((sum, { stake }) => sum + stake, 0);
  }

  get chipIsUsed() {
    return this.#settled.some((each) => each.chipIsUsed);
  }

  /** Of the bets that went the way of the round, the largest; of equals, one with an unusual rule. */
  get story() {
    const sign = Math.sign(this.net);
    const alike = this.#settled.filter(({ net }) => Math.sign(net) === sign);
    const [told] = alike.toSorted(
      (a, b) => sign * (b.net - a.net) || Number(!a.lesson) - Number(!b.lesson),
    );
    if (!told) return "";
    const words = told.lesson ?? told.why;
    return this.#settled.length === 1 ? words : `${told.name}: ${words}`;
  }

  clear() {
    this.#settled = [];
    this.#list.replaceChildren();
    this.#opener.hidden = true;
  }

  /**
   * @param {string} name
   * @param {Verdict} verdict
   */
  add(name, verdict) {
    this.#settled.push({ name, ...verdict });
  }

  show() {
    const settled = this.#settled.toSorted((a, b) => Math.abs(b.net) - Math.abs(a.net));
    const rows = settled.map(({ name, why, lesson, figure, outcome }) => {
      const what = make("span", {}, `${name} `, make("small", {}, `${why} `));
      const row = { className: "spread", title: lesson ?? "", dataset: { outcome } };
      return make("li", row, what, make("b", {}, figure));
    });
    this.#list.replaceChildren(...rows);
    this.#opener.hidden = settled.length < 2;
  }
}
