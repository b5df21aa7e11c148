import { findAll } from "../dom.js";
import { keep, recall } from "./storage.js";

const OFF_AT_FIRST = ["ambient", "turbo"];

/** The switches in the menu. They are the same at every table, and outlast the visit. */
export class Settings extends EventTarget {
  #chosen = recall("settings", /** @type {Record<string, boolean>} */ ({}));

  /** @param {HTMLElement} sheet */
  constructor(sheet) {
    super();
    for (const input of findAll(HTMLInputElement, "input", sheet)) {
      input.checked = this.isOn(input.name);
      input.addEventListener("change", () => {
        this.#chosen[input.name] = input.checked;
        keep("settings", this.#chosen);
        this.dispatchEvent(new Event("change"));
      });
    }
  }

  /** @param {string} name */
  isOn(name) {
    return this.#chosen[name] ?? !OFF_AT_FIRST.includes(name);
  }
}
