// The switches in the menu. They are the same at every table, and outlast the visit. The page says
// how each starts, and disables any that the house does not allow here.

import { find, findAll } from "../shared/dom.js";
import { load, store } from "../shared/storage.js";
import { chooseSounds } from "../sound/speaker.js";
import * as bus from "./event-bus.js";
import { felt } from "./table.js";

const USUAL_SOUND = { effects: true, ambient: false };
const SILENT = { effects: false, ambient: false };

const switches = findAll(HTMLInputElement, "#settings [role=switch]");
const heard = () => ({ effects: isOn("effects"), ambient: isOn("ambient") });
const isMute = () => !isOn("effects") && !isOn("ambient");
let chosen = load("settings", /** @type {Record<string, boolean>} */ ({}));

for (const input of switches) {
  input.checked = !input.disabled && (chosen[input.name] ?? input.defaultChecked);
  input.addEventListener("change", () => turn(input.name, input.checked));
}
find("#mute").addEventListener("click", () => {
  const wanted = isMute() ? load("before-mute", USUAL_SOUND) : SILENT;
  store("before-mute", isMute() ? null : heard());
  for (const [name, on] of Object.entries(wanted)) turn(name, on);
});
apply();

/** @param {string} name */
export function isOn(name) {
  return switches.some((input) => input.name === name && input.checked);
}

/**
 * @param {string} name
 * @param {boolean} on
 */
export function turn(name, on) {
  const input = switches.find((each) => each.name === name);
  if (!input || input.disabled) return;
  input.checked = on;
  // Another tab may have changed other switches since this one was loaded.
  chosen = { ...load("settings", chosen), [name]: on };
  store("settings", chosen);
  apply();
  bus.emit("settings", null);
}

function apply() {
  felt.motion.turbo = isOn("turbo");
  chooseSounds(heard());
  find("#mute").ariaPressed = String(isMute());
  document.body.classList.toggle("keyed", isOn("keys"));
}
