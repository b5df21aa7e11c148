// The dialog of sheets. A sheet is sent a "show" event each time it comes into view.

import { find, findAll, findDismissable } from "../shared/dom.js";

export const menu = findDismissable("#menu");
const tabs = findAll(HTMLButtonElement, ".tabs [aria-controls]", menu);
let lastSheet = "help";

for (const opener of findAll(HTMLElement, "[data-opens]")) {
  opener.addEventListener("click", () => openMenu(opener.dataset.opens || lastSheet));
}
for (const tab of tabs) {
  tab.addEventListener("click", () => openMenu(tab.getAttribute("aria-controls") ?? ""));
}

/** @param {string} sheet Its id. */
export function openMenu(sheet) {
  lastSheet = sheet;
  if (!menu.open) menu.showModal();
  for (const tab of tabs) {
    const id = tab.getAttribute("aria-controls");
    tab.ariaPressed = String(id === sheet);
    find(`#${id}`).hidden = id !== sheet;
    if (id === sheet) tab.focus();
  }
  find(`#${sheet}`).dispatchEvent(new Event("show"));
}
