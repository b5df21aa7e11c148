import { make } from "../dom.js";

const WARNING_MS = 4500;

/** @typedef {{ text: string, detail?: string, tone?: "win" | "warning" }} Saying */

/** What the dealer says. A warning covers it for a while, and then it is back. */
export class Notice {
  #element;
  /** @type {Saying} */
  #standing = { text: "" };
  #timer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {Saying} saying */
  say(saying) {
    this.#standing = saying;
    this.#show(saying);
  }

  clear() {
    this.say({ text: "" });
  }

  /** @param {string} text */
  warn(text) {
    this.#show({ text, tone: "warning" });
    this.#timer = setTimeout(() => this.withdrawWarning(), WARNING_MS);
  }

  withdrawWarning() {
    if (this.#element.dataset.tone === "warning") this.#show(this.#standing);
  }

  /** @param {Saying} saying */
  #show({ text, detail, tone }) {
    clearTimeout(this.#timer);
    this.#element.dataset.tone = tone ?? "";
    this.#element.replaceChildren(
      ...(text ? [make("b", {}, text)] : []),
      ...(detail ? [make("small", {}, detail)] : []),
    );
  }
}
