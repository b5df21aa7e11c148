// A tool's result. Each is filed under the stamp of the rules, and the terms, that it was worked out
// from. If none is filed under the present ones, the bet's last result stays, marked as out of date.

/** @import { Editor } from "./editor.js" */
import { keep, recall } from "../table/storage.js";
import { onPress } from "./clicks.js";
import { Errand } from "./errand.js";

/**
 * @typedef {object} Tool
 * @property {string} errand The id of the element that shows it.
 * @property {string} route
 * @property {() => string | undefined} stamp Of the rules that its answer depends on.
 * @property {() => any} terms What else it depends on. None if there is nothing to ask.
 * @property {(terms: any) => Promise<object | undefined>} [body] If it is not the bet and those.
 * @property {() => boolean} [follows] For a quick one, whether it should now ask by itself.
 * @property {(isOutdated: boolean) => void} [whenDrawn]
 *
 * @typedef {{ about?: string, stamps: string[], terms: string, html: string }} Result
 */

const MOST_RESULTS = 24;
const TYPING_PAUSE_MS = 300;

export class Study {
  #editor;
  #tool;
  /** @type {Result[]} */
  #results;
  #question = "";
  #isAsked = false;
  #timer = 0;

  /**
   * @param {Editor} editor
   * @param {Tool} tool
   */
  constructor(editor, tool) {
    this.#editor = editor;
    this.#tool = tool;
    this.errand = new Errand(tool.errand);
    this.#results = recall(`lab:results:${tool.errand}`, [], "tab");
    onPress(this.errand.element, ".outdated button", () => this.run());
    editor.whenChanged(() => this.update());
  }

  /** A tool with a body of its own is about the whole draft. */
  get #about() {
    const { drafts, betId } = this.#editor;
    return this.#tool.body ? "draft" : drafts.identityOf(betId);
  }

  /** Call it when the terms may have changed, or the tool has come into view. */
  update({ isTyped = false } = {}) {
    const { follows } = this.#tool;
    const question = JSON.stringify([this.#tool.stamp(), this.#tool.terms()]);
    if (question !== this.#question) {
      [this.#question, this.#isAsked] = [question, false];
      if (follows) this.errand.cancel();
      else this.errand.complain("");
    }
    const isAnswered = this.#draw();
    clearTimeout(this.#timer);
    if (!follows?.()) this.#isAsked = false;
    else if (!isAnswered && !this.#isAsked && this.#editor.game) {
      this.#timer = setTimeout(() => this.#ask(this.#tool.route), isTyped ? TYPING_PAUSE_MS : 0);
    }
  }

  async run(route = this.#tool.route) {
    await this.#editor.settled();
    clearTimeout(this.#timer);
    if (this.#editor.obstacle) this.errand.complain(this.#editor.obstacle);
    else await this.#ask(route);
  }

  /** @param {string} route */
  async #ask(route) {
    const [{ draft, betId: bet }, tool, about] = [this.#editor, this.#tool, this.#about];
    const [stamp, terms] = [tool.stamp(), tool.terms()];
    if (!stamp) return;
    this.#isAsked = true;
    const body = tool.body ? await tool.body(terms) : { bet, ...terms };
    const answer = body && (await this.errand.run(route, { draft, ...body }));
    if (!answer) return;
    const stamps = [stamp, ...(answer.stamps ?? [])];
    const result = { about, stamps, terms: JSON.stringify(terms), html: answer.html };
    this.#results = [result, ...this.#results].slice(0, MOST_RESULTS);
    // A long job's answer is wanted again after a visit to the table.
    if (!tool.follows) keep(`lab:results:${tool.errand}`, this.#results, "tab");
    this.#draw();
  }

  /** @returns {boolean} Whether there is nothing left to ask. */
  #draw() {
    const [stamp, terms] = [this.#tool.stamp() ?? "", this.#tool.terms()];
    const its = terms ? this.#results.filter(({ about }) => about === this.#about) : [];
    const asked = JSON.stringify(terms);
    const present = its.find((each) => each.stamps.includes(stamp) && each.terms === asked);
    const isOutdated = !present && its.length > 0;
    this.errand.show((present ?? its[0])?.html ?? "");
    this.errand.mark(isOutdated, this.#editor.obstacle);
    this.#tool.whenDrawn?.(isOutdated);
    return !terms || Boolean(present);
  }
}
