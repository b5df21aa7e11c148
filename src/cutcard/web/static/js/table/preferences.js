/** @import { Table } from "./main.js" */
import { find } from "../shared/dom.js";
import { load, store } from "../shared/storage.js";

const USUAL = { effects: true, ambient: false };
const SILENT = { effects: false, ambient: false };

/**
 * Keeps the felt's pace and sound as the settings have them, and works the bar's sound button.
 *
 * @param {Pick<Table, "felt" | "settings">} table
 */
export function followPreferences({ felt, settings }) {
  const button = find("#mute");
  const isMute = () => !settings.isOn("effects") && !settings.isOn("ambient");

  function follow() {
    felt.motion.turbo = settings.isOn("turbo");
    felt.sound.effects = settings.isOn("effects");
    felt.sound.ambient = settings.isOn("ambient");
    button.ariaPressed = String(isMute());
  }

  button.addEventListener("click", () => {
    const heard = { effects: settings.isOn("effects"), ambient: settings.isOn("ambient") };
    const wanted = isMute() ? load("before-mute", USUAL) : SILENT;
    store("before-mute", isMute() ? null : heard);
    for (const [name, on] of Object.entries(wanted)) settings.set(name, on);
  });
  settings.addEventListener("change", follow);
  follow();
}
