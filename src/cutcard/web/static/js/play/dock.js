/** @import { Tray } from "./tray.js" */
import { find, findAll } from "../shared/dom.js";

/** @typedef {"betting" | "again" | "insurance" | "playing" | "last-call"} Mode */

/**
 * The chip tray and the buttons. Each button has its own place, chosen so that a press never brings
 * up another live button under the same finger: see templates/table/dock.html.
 */
export class Dock {
  buttons = findAll(HTMLButtonElement, "[data-control]");
  #element = find("#dock");

  /** @param {Tray} tray */
  constructor(tray) {
    this.tray = tray;
  }

  /** @param {(control: string) => void} press */
  listen(press) {
    for (const button of this.buttons) {
      const control = button.dataset.control ?? "";
      button.addEventListener("click", (event) => {
        const byMouse = !(event instanceof PointerEvent) || event.pointerType === "mouse";
        if (byMouse && event.detail > 1 && control !== "undo") return;
        press(control);
      });
    }
  }

  /**
   * Writes a short note under buttons' labels, and rings one of them. With nothing, rubs them out.
   *
   * @param {{ notes?: Record<string, string>, best?: string }} [advice] By control.
   */
  advise({ notes = {}, best } = {}) {
    for (const button of this.buttons) {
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
    this.#element.dataset.mode = mode;
    this.tray.open = chips;
    // Betting buttons stay in sight during a round, but a listener should find only one Double.
    const isResting = !["betting", "again"].includes(mode) && !this.#element.matches(".bets-later");
    for (const wing of findAll(HTMLElement, ".wing")) wing.ariaHidden = String(isResting);
    for (const button of this.buttons) {
      button.hidden = !button.dataset.modes?.split(" ").includes(mode);
      button.disabled = this.busy || !enabled.includes(button.dataset.control ?? "");
    }
    if (!this.busy) this.#element.dispatchEvent(new Event("ready", { bubbles: true }));
  }
}
