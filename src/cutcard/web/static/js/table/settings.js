import { findAll } from "../shared/dom.js";
import { load, store } from "../shared/storage.js";

/**
 * The switches in the menu. They are the same at every table, and outlast the visit. The page says
 * how each starts, and disables any that the house does not allow here.
 */
export class Settings extends EventTarget {
  #chosen = load("settings", /** @type {Record<string, boolean>} */ ({}));
  /** @type {Map<string, HTMLInputElement>} */
  #switches = new Map();

  /** @param {HTMLElement} sheet */
  constructor(sheet) {
    super();
    for (const input of findAll(HTMLInputElement, "[role=switch]", sheet)) {
      this.#switches.set(input.name, input);
      input.checked = !input.disabled && (this.#chosen[input.name] ?? input.defaultChecked);
      input.addEventListener("change", () => this.set(input.name, input.checked));
    }
  }

  /** @param {string} name */
  isOn(name) {
    return this.#switches.get(name)?.checked ?? false;
  }

  /**
   * @param {string} name
   * @param {boolean} on
   */
  set(name, on) {
    const input = this.#switches.get(name);
    if (!input || input.disabled) return;
    input.checked = on;
    // Another tab may have changed other switches since this one was loaded.
    this.#chosen = { ...load("settings", this.#chosen), [name]: on };
    store("settings", this.#chosen);
    this.dispatchEvent(new Event("change"));
  }
}
