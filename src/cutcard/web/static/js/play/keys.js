// Playing by keyboard and by ear. A button's key is its aria-keyshortcuts, so the page is the one
// list of them.

import * as overlay from "../replay/overlay.js";
import { find, findAll } from "../shared/dom.js";
import * as bus from "../table/event-bus.js";
import { isOn } from "../table/settings.js";
import { felt } from "../table/table.js";
import * as dock from "./dock.js";
import * as tray from "./tray.js";

const PLAYED_WITH = ".bar button, .felt button, [data-control]";
const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

let lastKey = "";
/** @type {HTMLButtonElement | undefined} The one that the keyboard has just pressed. */
let pressed;

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open], :popover-open")) return;
  if (overlay.isOpen()) return void (event.key === "Escape" && overlay.leave());
  /** @param {string} selector */
  const isAt = (selector) => event.target instanceof Element && event.target.matches(selector);
  const onButton = isAt("button, a");
  // A key that is held down must not go on drawing cards.
  if (event.repeat && onButton && event.key === "Enter") event.preventDefault();
  if (event.repeat || !isOn("keys")) return;
  const key = event.key === " " ? "Space" : event.key.replace(/^./, (it) => it.toUpperCase());
  const isUsed = !["Tab", "Space"].includes(lastKey);
  lastKey = key;
  // Space presses a button that has just been tabbed to, but does not raise the bets once made.
  const madeBets = isUsed ? ".spot, [data-control]" : ".spot.placing";
  if (key === "Space" && onButton && !isAt(madeBets)) return;

  const seat = felt.spots.find((spot) => `${spot.seat}` === key && !spot.element.disabled);
  const button = findAll(HTMLButtonElement, "[aria-keyshortcuts]").find(
    (each) => each.ariaKeyShortcuts === key && !each.hidden && !each.disabled,
  );
  if (key === "C") felt.announce(tray.pickNext());
  else if (key === "T")
    felt.announce(`${felt.description} Balance ${find("#balance").textContent}.`);
  else if (seat || button) (seat?.element ?? button)?.click();
  else return;
  event.preventDefault();
});

// Buttons are disabled while the dealer works, which drops the focus. It goes back to the same one,
// or else to the dock: never to another action, which the next Enter would take.
addEventListener("click", notePress, { capture: true });
addEventListener("ready", () => {
  const { activeElement, body } = document;
  if (pressed && (activeElement === pressed || activeElement === body)) {
    (pressed.disabled || pressed.hidden ? find("#dock") : pressed).focus();
  }
  pressed = undefined;
});

// Whose turn it is and what may be done, which others see on the buttons.
bus.on("waiting", ({ legal, free }) => {
  const { seats, dealer } = felt;
  const at = seats.inPlay;
  const turn = at && `${seats.nameOf(at)} has ${seats.hand(at).total}, against ${dealer.total}. `;
  felt.announce(`${turn ?? ""}${EITHER.format(dock.labelsOf(legal, free))}?`);
});

/** @param {MouseEvent} click */
function notePress({ target, detail }) {
  const button = target instanceof Element ? target.closest(PLAYED_WITH) : null;
  if (!(button instanceof HTMLButtonElement)) return;
  pressed = detail === 0 && button === document.activeElement ? button : undefined;
  // After a click, Space should deal rather than press the same thing again.
  if (detail > 0) button.blur();
}
