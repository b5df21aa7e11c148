import { make } from "../../shared/dom.js";

const WARNING_MS = 4500;

/** @typedef {{ text: string, detail?: string, tone?: "win" | "turn" | "calm" }} Saying */

/** What the dealer says. A prompt covers it while it lasts, and a warning does for a while. */
export class Notice {
  #element;
  /** @type {Saying} */
  #standing = { text: "" };
  /** @type {Saying | undefined} */
  #prompt;
  #warning = "";
  #timer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {Saying} saying */
  say(saying) {
    this.#standing = saying;
    this.#warning = "";
    this.#draw();
  }

  /** @param {Saying} saying If it stands already, a screen reader does not hear it again. */
  keepSaying(saying) {
    if (JSON.stringify(saying) !== JSON.stringify(this.#standing)) this.say(saying);
  }

  clear() {
    this.say({ text: "" });
  }

  /** @param {Saying} [saying] What the player must do before play can go on, if anything. */
  prompt(saying) {
    if (saying === this.#prompt) return;
    this.#prompt = saying;
    this.#draw();
  }

  /** @param {string} text */
  warn(text) {
    this.#warning = text;
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.withdrawWarning(), WARNING_MS);
  }

  withdrawWarning() {
    if (this.#warning) this.say(this.#standing);
  }

  #draw() {
    const { text, detail, tone } = this.#warning
      ? { text: this.#warning, detail: this.#prompt?.text, tone: "warning" }
      : (this.#prompt ?? this.#standing);
    this.#element.dataset.tone = tone ?? "";
    this.#element.replaceChildren(
      ...(text ? [make("b", {}, text)] : []),
      ...(detail ? [make("small", {}, detail)] : []),
    );
  }
}
