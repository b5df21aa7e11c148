// Playing by keyboard. A button's key is its aria-keyshortcuts, so the page is the one list of them.

/** @import { Table } from "../table/main.js" */
import { find, findAll } from "../shared/dom.js";

const PLAYED_WITH = ".bar button, .felt button, [data-control]";

/** @param {Pick<Table, "dock" | "felt" | "settings" | "overlay">} table */
export function setUpKeys({ dock, felt, settings, overlay }) {
  const followSetting = () => document.body.classList.toggle("keyed", settings.isOn("keys"));
  followSetting();
  settings.addEventListener("change", followSetting);
  keepFocus();
  let lastKey = "";

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open], :popover-open")) return;
    if (overlay.isOpen) return void (event.key === "Escape" && overlay.leave());
    /** @param {string} selector */
    const isOn = (selector) => event.target instanceof Element && event.target.matches(selector);
    const onButton = isOn("button, a");
    // A key that is held down must not go on drawing cards.
    if (event.repeat && onButton && event.key === "Enter") event.preventDefault();
    if (event.repeat || !settings.isOn("keys")) return;
    const key = event.key === " " ? "Space" : event.key.replace(/^./, (it) => it.toUpperCase());
    const isUsed = !["Tab", "Space"].includes(lastKey);
    lastKey = key;
    // Space presses a button that has just been tabbed to, but does not raise the bets once made.
    const madeBets = isUsed ? ".spot, [data-control]" : ".spot.placing";
    if (key === "Space" && onButton && !isOn(madeBets)) return;

    const seat = felt.spots.find((spot) => `${spot.seat}` === key && !spot.element.disabled);
    const button = findAll(HTMLButtonElement, "[aria-keyshortcuts]").find(
      (each) => each.ariaKeyShortcuts === key && !each.hidden && !each.disabled,
    );
    if (key === "C") felt.commentary.say(dock.tray.pickNext());
    else if (key === "T")
      felt.commentary.say(`${felt.description} Balance ${find("#balance").textContent}.`);
    else if (seat || button) (seat?.element ?? button)?.click();
    else return;
    event.preventDefault();
  });
}

/**
 * Buttons are disabled while the dealer works, which drops the focus. It goes back to the same one,
 * or else to the dock: never to another action, which the next Enter would take.
 */
function keepFocus() {
  /** @type {HTMLButtonElement | undefined} */
  let pressed;
  addEventListener(
    "click",
    ({ target, detail }) => {
      const button = target instanceof Element ? target.closest(PLAYED_WITH) : null;
      if (!(button instanceof HTMLButtonElement)) return;
      const byKeyboard = detail === 0 && button === document.activeElement;
      pressed = byKeyboard ? button : undefined;
      // After a click, Space should deal rather than press the same thing again.
      if (detail > 0) button.blur();
    },
    { capture: true },
  );
  addEventListener("ready", () => {
    const { activeElement, body } = document;
    if (pressed && (activeElement === pressed || activeElement === body)) {
      (pressed.disabled || pressed.hidden ? find("#dock") : pressed).focus();
    }
    pressed = undefined;
  });
}
