/** @import { Money } from "../money.js" */
import { chipFace } from "../art/chip.js";
import { find, findAll, findAs, make } from "../dom.js";

/** @typedef {"betting" | "again" | "staking" | "insurance" | "playing" | "last-call"} Mode */

/** The chip tray and the buttons. */
export class Dock {
  #element = find("#dock");
  #tray = findAs(HTMLFieldSetElement, "#tray");
  #buttons = findAll(HTMLButtonElement, "[data-control]");
  /** @type {HTMLButtonElement | undefined} */
  #lastPressed;

  /**
   * @param {number[]} chips
   * @param {Money} money
   */
  constructor(chips, money) {
    const labels = chips.map((chip, tone) => {
      const input = make("input", { type: "radio", name: "chip", value: String(chip) });
      input.ariaLabel = `${money.figure(chip)} chip`;
      input.checked = tone === Math.min(1, chips.length - 1);
      return make("label", {}, input, chipFace(money.onChip(chip), tone));
    });
    this.#tray.replaceChildren(...labels);
  }

  get chip() {
    return Number(findAs(HTMLInputElement, ":checked", this.#tray).value);
  }

  /** @param {(control: string) => void} press */
  listen(press) {
    for (const button of this.#buttons) {
      button.addEventListener("click", (event) => {
        // The second half of a double click must not land on a button that has just appeared.
        if (event.detail > 1 && button !== this.#lastPressed) return;
        this.#lastPressed = button;
        press(button.dataset.control ?? "");
      });
    }
  }

  get busy() {
    return this.#element.ariaBusy === "true";
  }

  set busy(busy) {
    this.#element.ariaBusy = String(busy);
  }

  /** @param {{ mode: Mode, enabled: string[], chips: boolean }} state */
  show({ mode, enabled, chips }) {
    this.#tray.disabled = !chips;
    for (const button of this.#buttons) {
      button.hidden = !button.dataset.modes?.split(" ").includes(mode);
      button.disabled = this.busy || !enabled.includes(button.dataset.control ?? "");
    }
  }
}
