// A tool's result. Each is filed under the stamp of the rules, and the terms, that it was worked out
// from. If none is filed under the present ones, the bet's last result stays, marked as out of date.

import { findAs, onPress } from "../../shared/dom.js";
import { load, store } from "../../shared/storage.js";
import { editor } from "../editor/editor.js";
import { RequestPanel } from "../widgets/request-panel.js";
import { toolTabs } from "../widgets/tabs.js";

/**
 * @typedef {object} ToolOptions
 * @property {string} panel The id of the element that shows it.
 * @property {string} route
 * @property {() => string | undefined} stamp Of the rules that its answer depends on.
 * @property {string} [form] The id of the form in which it is given its terms.
 * @property {(typed: FormData) => any} terms What else it depends on. None if there is nothing to ask.
 * @property {(terms: any) => Promise<object | undefined>} [body] If it is not the bet and those.
 * @property {string} [tab] A quick one asks by itself while this tab is in view.
 * @property {(isOutdated: boolean) => void} [whenDrawn]
 * @property {() => void} [whenAnswered]
 *
 * @typedef {{ about?: string, stamps: string[], terms: string, html: string }} Result
 */

const MOST_RESULTS = 24;
const TYPING_PAUSE_MS = 300;

export class Tool {
  #options;
  #form;
  /** @type {Result[]} */
  #results;
  #question = "";
  #awaited = "";
  #isAsked = false;
  #timer = 0;

  /** @param {ToolOptions} options */
  constructor(options) {
    this.#options = options;
    this.panel = new RequestPanel(options.panel);
    this.#results = load(`lab:results:${options.panel}`, [], "tab");
    onPress(this.panel.element, ".outdated button", () => this.run());
    editor.whenChanged(() => this.update());
    if (options.tab) toolTabs.addEventListener("change", () => this.update());
    this.#form = options.form ? findAs(HTMLFormElement, `#${options.form}`) : undefined;
    if (this.#form) this.#follow(this.#form);
  }

  get #terms() {
    return this.#options.terms(new FormData(this.#form));
  }

  /** A tool with a body of its own is about the whole draft. */
  get #about() {
    const { drafts, betId } = editor;
    return this.#options.body ? "draft" : drafts.identityOf(betId);
  }

  /** Call it when the terms may have changed. */
  update({ isTyped = false } = {}) {
    const { tab } = this.#options;
    const question = JSON.stringify([this.#options.stamp(), this.#terms]);
    if (question !== this.#question) {
      [this.#question, this.#isAsked] = [question, false];
      if (tab) this.panel.cancel();
      else this.panel.complain("");
    }
    const isAnswered = this.#draw();
    clearTimeout(this.#timer);
    if (tab !== toolTabs.shown) this.#isAsked = false;
    else if (!isAnswered && !this.#isAsked && editor.game) {
      this.#timer = setTimeout(() => this.#ask(this.#options.route), isTyped ? TYPING_PAUSE_MS : 0);
    }
  }

  async run(route = this.#options.route) {
    await editor.settled();
    clearTimeout(this.#timer);
    if (editor.obstacle) return this.panel.complain(editor.obstacle);
    const request = JSON.stringify([route, this.#options.stamp(), this.#terms]);
    if (request === this.#awaited) return; // A double click asks once.
    this.#awaited = request;
    try {
      await this.#ask(route);
    } finally {
      if (request === this.#awaited) this.#awaited = "";
    }
  }

  /** @param {HTMLFormElement} form Its terms are kept with the draft, and each bet has its own. */
  #follow(form) {
    const box = () => (this.#options.body ? form.id : `${form.id} ${editor.betId}`);
    form.addEventListener("input", () => {
      editor.drafts.type(box(), [...new FormData(form)]);
      this.update({ isTyped: true });
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run();
    });
    editor.whenShown(() => refill(form, editor.drafts.typedIn(box())));
  }

  /** @param {string} route */
  async #ask(route) {
    const [{ draft, betId: bet }, options, about] = [editor, this.#options, this.#about];
    const [stamp, terms] = [options.stamp(), this.#terms];
    if (!stamp) return;
    this.#isAsked = true;
    const body = options.body ? await options.body(terms) : { bet, ...terms };
    const answer = body && (await this.panel.run(route, { draft, ...body }));
    if (!answer) return;
    const stamps = [stamp, ...(answer.stamps ?? [])];
    const result = { about, stamps, terms: JSON.stringify(terms), html: answer.html };
    this.#results = [result, ...this.#results].slice(0, MOST_RESULTS);
    // A long job's answer is wanted again after a visit to the table.
    if (!options.tab) store(`lab:results:${options.panel}`, this.#results, "tab");
    this.#draw();
    options.whenAnswered?.();
  }

  /** @returns {boolean} Whether there is nothing left to ask. */
  #draw() {
    const [stamp, terms] = [this.#options.stamp() ?? "", this.#terms];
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

/**
 * @param {HTMLFormElement} form
 * @param {[string, string][]} [typed]
 */
function refill(form, typed) {
  if (!typed) return form.reset();
  for (const control of form.querySelectorAll("input, select, textarea")) {
    if (!("name" in control && "value" in control)) continue;
    const values = typed.filter(([name]) => name === control.name).map(([, value]) => value);
    if (control instanceof HTMLInputElement && control.type === "checkbox") {
      control.checked = values.includes(control.value);
    } else if (values.length && control.value !== values[0]) {
      control.value = values[0];
    }
  }
}
