// A tool's result. Each is filed under the stamp of the rules, and the terms, that it was worked out
// from. If none is filed under the present ones, the bet's last result stays, marked as out of date.

import { onPress } from "../../shared/dom.js";
import { load, store } from "../../shared/storage.js";
import { editor } from "../editor/editor.js";
import { RequestPanel } from "../widgets/request-panel.js";

/**
 * @typedef {object} ToolOptions
 * @property {string} panel The id of the element that shows it.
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

export class Tool {
  #options;
  /** @type {Result[]} */
  #results;
  #question = "";
  #isAsked = false;
  #timer = 0;

  /** @param {ToolOptions} options */
  constructor(options) {
    this.#options = options;
    this.panel = new RequestPanel(options.panel);
    this.#results = load(`lab:results:${options.panel}`, [], "tab");
    onPress(this.panel.element, ".outdated button", () => this.run());
    editor.whenChanged(() => this.update());
  }

  /** A tool with a body of its own is about the whole draft. */
  get #about() {
    const { drafts, betId } = editor;
    return this.#options.body ? "draft" : drafts.identityOf(betId);
  }

  /** Call it when the terms may have changed, or the tool has come into view. */
  update({ isTyped = false } = {}) {
    const { follows } = this.#options;
    const question = JSON.stringify([this.#options.stamp(), this.#options.terms()]);
    if (question !== this.#question) {
      [this.#question, this.#isAsked] = [question, false];
      if (follows) this.panel.cancel();
      else this.panel.complain("");
    }
    const isAnswered = this.#draw();
    clearTimeout(this.#timer);
    if (!follows?.()) this.#isAsked = false;
    else if (!isAnswered && !this.#isAsked && editor.game) {
      this.#timer = setTimeout(() => this.#ask(this.#options.route), isTyped ? TYPING_PAUSE_MS : 0);
    }
  }

  async run(route = this.#options.route) {
    await editor.settled();
    clearTimeout(this.#timer);
    if (editor.obstacle) this.panel.complain(editor.obstacle);
    else await this.#ask(route);
  }

  /** @param {string} route */
  async #ask(route) {
    const [{ draft, betId: bet }, options, about] = [editor, this.#options, this.#about];
    const [stamp, terms] = [options.stamp(), options.terms()];
    if (!stamp) return;
    this.#isAsked = true;
    const body = options.body ? await options.body(terms) : { bet, ...terms };
    const answer = body && (await this.panel.run(route, { draft, ...body }));
    if (!answer) return;
    const stamps = [stamp, ...(answer.stamps ?? [])];
    const result = { about, stamps, terms: JSON.stringify(terms), html: answer.html };
    this.#results = [result, ...this.#results].slice(0, MOST_RESULTS);
    // A long job's answer is wanted again after a visit to the table.
    if (!options.follows) store(`lab:results:${options.panel}`, this.#results, "tab");
    this.#draw();
  }

  /** @returns {boolean} Whether there is nothing left to ask. */
  #draw() {
    const [stamp, terms] = [this.#options.stamp() ?? "", this.#options.terms()];
    const its = terms ? this.#results.filter(({ about }) => about === this.#about) : [];
    const asked = JSON.stringify(terms);
    const present = its.find((each) => each.stamps.includes(stamp) && each.terms === asked);
    const isOutdated = !present && its.length > 0;
    this.panel.show((present ?? its[0])?.html ?? "");
    this.panel.mark(isOutdated, editor.obstacle);
    this.#options.whenDrawn?.(isOutdated);
    return !terms || Boolean(present);
  }
}
