// The notice for a refusal that has no place of its own on the page.

import { find } from "../../shared/dom.js";

const notice = find("#error-banner");
let isPassing = false;

find("button", notice).addEventListener("click", () => clearError());

/** @param {{ message: string, isPassing?: boolean }} refusal */
export function showError(refusal) {
  isPassing = refusal.isPassing ?? false;
  find("span", notice).textContent = refusal.message;
  notice.hidden = false;
}

export function clearError({ onlyPassing = false } = {}) {
  if (isPassing || !onlyPassing) notice.hidden = true;
}
