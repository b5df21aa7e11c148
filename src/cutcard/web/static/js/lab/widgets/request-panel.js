// One request at a time, with its progress, its Cancel button, its refusal and its answer.

import { find } from "../../shared/dom.js";
import { showProgress } from "../../shared/progress.js";
import { asRefusal } from "../../shared/request.js";
import { ask } from "../api.js";
import { morph } from "./morph.js";

export class RequestPanel {
  /** @type {AbortController | undefined} */
  #running;
  #working;
  #complaint;

  /** @param {string} id Of an element from the `request_panel` macro. */
  constructor(id) {
    this.element = find(`#${id}`);
    this.#working = find(".working", this.element);
    this.#complaint = find("[role=alert]", this.element);
    find("button", this.#working).addEventListener("click", () => this.cancel());
  }

  /**
   * Cancels any earlier request, whose answer can then never come after this one's.
   *
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<any>} Nothing if it is refused or cancelled.
   */
  async run(route, body) {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    this.#working.hidden = false;
    showProgress(this.#working, { what: "Working", done: 0, total: 0 });
    try {
      return await ask(route, body, {
        signal,
        onProgress: (progress) => showProgress(this.#working, progress),
      });
    } catch (error) {
      if (!signal.aborted) this.complain(asRefusal(error).message);
    } finally {
      if (!signal.aborted) this.#finish();
    }
  }

  cancel() {
    this.#running?.abort();
    this.#finish();
    this.complain("");
  }

  get hasComplaint() {
    return !this.#complaint.hidden;
  }

  /** @param {string} sentence */
  complain(sentence) {
    this.#complaint.textContent = sentence;
    this.#complaint.hidden = !sentence;
  }

  /** @param {string} html */
  show(html) {
    morph(find(".answer", this.element), html);
  }

  /**
   * @param {boolean} isOutdated
   * @param {string} obstacle Why it cannot be worked out again, if it cannot.
   */
  mark(isOutdated, obstacle) {
    const banner = find(".outdated", this.element);
    const why = obstacle || "This was worked out before your last change.";
    banner.hidden = !isOutdated;
    find("span", banner).textContent = `Out of date. ${why}`;
    find("button", banner).hidden = Boolean(obstacle);
  }

  #finish() {
    if (this.#working.contains(document.activeElement)) this.element.parentElement?.focus();
    this.#working.hidden = true;
  }
}
