import { find, findAll, findAs } from "../shared/dom.js";

/** The dialog of sheets. A sheet is sent a "show" event each time it comes into view. */
export class Menu {
  #dialog = findAs(HTMLDialogElement, "#menu");
  #tabs = findAll(HTMLButtonElement, ".tabs [aria-controls]", this.#dialog);
  #sheet = this.#tabs[0]?.getAttribute("aria-controls") ?? "";

  constructor() {
    for (const opener of findAll(HTMLElement, "[data-opens]")) {
      opener.addEventListener("click", () => this.open(opener.dataset.opens || undefined));
    }
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.open(tab.getAttribute("aria-controls") ?? ""));
    }
    // A click on the backdrop is reported as a click on the dialog itself.
    this.#dialog.addEventListener("click", ({ target }) => target === this.#dialog && this.close());
  }

  /** @param {string} sheet Its id. Unless told, the one that was open last. */
  open(sheet = this.#sheet) {
    this.#sheet = sheet;
    if (!this.#dialog.open) this.#dialog.showModal();
    for (const tab of this.#tabs) {
      const id = tab.getAttribute("aria-controls");
      tab.ariaPressed = String(id === sheet);
      find(`#${id}`).hidden = id !== sheet;
      if (id === sheet) tab.focus();
    }
    find(`#${sheet}`).dispatchEvent(new Event("show"));
  }

  close() {
    this.#dialog.close();
  }
}
