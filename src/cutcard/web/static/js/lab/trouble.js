// The notice for a refusal that has no place of its own on the page.

import { find } from "../dom.js";

const notice = find("#trouble");
let isPassing = false;

find("button", notice).addEventListener("click", () => clearTrouble());

/** @param {{ message: string, isPassing?: boolean }} refusal */
export function showTrouble(refusal) {
  isPassing = refusal.isPassing ?? false;
  find("span", notice).textContent = refusal.message;
  notice.hidden = false;
}

export function clearTrouble({ onlyPassing = false } = {}) {
  if (isPassing || !onlyPassing) notice.hidden = true;
}
