// The buttons of play. Each has its own place, chosen so that a press never brings up another live
// button under the same finger: see templates/table/dock.html.

import { find, findAll } from "../shared/dom.js";

/** @typedef {"surrender" | "insurance" | "playing" | "last-call"} Turn */
/**
 * @typedef {"betting" | "again" | Turn | "waiting" | "watching"} Mode In company, a player is
 *   `waiting` while the round is at another's turn, and `watching` with no part in it.
 */
/** @typedef {{ mode: Mode, enabled: string[], free?: string[] }} State */

const element = find("#dock");
const buttons = new Map(
  findAll(HTMLButtonElement, "[data-control]").map((each) => [each.dataset.control ?? "", each]),
);

/** @param {(control: string) => void} press */
export function listen(press) {
  for (const [control, button] of buttons) {
    button.addEventListener("click", (event) => {
      const byMouse = !(event instanceof PointerEvent) || event.pointerType === "mouse";
      if (!byMouse || event.detail <= 1 || control === "undo") press(control);
    });
  }
}

/**
 * @param {string[]} controls
 * @param {string[]} [free]
 */
export function labelsOf(controls, free = []) {
  return [...buttons]
    .filter(([control]) => controls.includes(control))
    .map(([control, button]) => {
      const label = find("span", button).textContent;
      return free.includes(control) ? `${label} for free` : label;
    });
}

/**
 * @param {Record<string, string>} notes By control, to go under their labels.
 * @param {string} [best] The control to ring.
 */
export function advise(notes, best) {
  for (const [control, button] of buttons) {
    find(".note", button).textContent = notes[control] ?? "";
    button.classList.toggle("best", control === best);
  }
}

export function isBusy() {
  return element.ariaBusy === "true";
}

/** @param {boolean} busy */
export function setBusy(busy) {
  element.ariaBusy = String(busy);
}

/** @param {boolean} drawing In company, cards also move without a press. */
export function setDrawing(drawing) {
  element.toggleAttribute("data-drawing", drawing);
}

/** @param {State} state */
export function show({ mode, enabled, free = [] }) {
  element.dataset.mode = mode;
  // Betting buttons stay in sight during a round, but a listener should find only one Double.
  const isResting = !["betting", "again"].includes(mode) && !element.matches(".bets-later");
  for (const wing of findAll(HTMLElement, ".wing")) wing.ariaHidden = String(isResting);
  for (const [control, button] of buttons) {
    button.hidden = !button.dataset.modes?.split(" ").includes(mode);
    button.disabled = isBusy() || !enabled.includes(control);
    const isFree = !button.disabled && free.includes(control);
    button.classList.toggle("free", isFree);
    button.ariaDescription = isFree ? "Free" : null;
  }
  if (!isBusy()) element.dispatchEvent(new Event("ready", { bubbles: true }));
}
