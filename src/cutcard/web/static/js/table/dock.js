/** @import { Tray } from "./tray.js" */
import { find, findAll } from "../dom.js";

/** @typedef {"betting" | "again" | "staking" | "insurance" | "playing" | "last-call"} Mode */

/** The chip tray and the buttons. */
export class Dock {
  #element = find("#dock");
  #buttons = findAll(HTMLButtonElement, "[data-control]");

  /** @param {Tray} tray */
  constructor(tray) {
    this.tray = tray;
  }

  /** @param {(control: string) => void} press */
  listen(press) {
    for (const button of this.#buttons) {
      button.addEventListener("click", (event) => {
        // In turbo, the table is free again before the second half of a double click.
        if (event.detail > 1 && button.dataset.control !== "undo") return;
        press(button.dataset.control ?? "");
      });
    }
  }

  /**
   * Writes a short note under buttons' labels, and rings one of them. With nothing, rubs them out.
   *
   * @param {{ notes?: Record<string, string>, best?: string }} [advice] By control.
   */
  advise({ notes = {}, best } = {}) {
    for (const button of this.#buttons) {
      const control = button.dataset.control ?? "";
      find(".note", button).textContent = notes[control] ?? "";
      button.classList.toggle("best", control === best);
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
    this.tray.open = chips;
    for (const button of this.#buttons) {
      button.hidden = !button.dataset.modes?.split(" ").includes(mode);
      button.disabled = this.busy || !enabled.includes(button.dataset.control ?? "");
    }
  }
}
