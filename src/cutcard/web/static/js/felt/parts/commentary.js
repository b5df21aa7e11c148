import { make } from "../../shared/dom.js";

const LINES_KEPT = 40;

/** The table's running commentary, for a screen reader. */
export class Commentary {
  #log;

  /** @param {HTMLElement} log */
  constructor(log) {
    this.#log = log;
  }

  /** @param {string} line */
  say(line) {
    // Readers skip these signs, or call them "multiplication sign" and "dash".
    const spoken = line.replaceAll("×", "times ").replaceAll("−", "minus ");
    this.#log.append(make("p", {}, spoken));
    if (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  }
}
