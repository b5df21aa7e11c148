/** @import { Table } from "./main.js" */
import { find } from "../dom.js";

/**
 * Keeps the felt's pace and sound as the settings have them, and works the bar's sound button.
 *
 * @param {Pick<Table, "felt" | "settings">} table
 */
export function followPreferences({ felt, settings }) {
  const button = find("#mute");
  const isMute = () => !settings.isOn("effects") && !settings.isOn("ambient");
  let hadAmbient = false;

  function follow() {
    felt.motion.turbo = settings.isOn("turbo");
    felt.sound.effects = settings.isOn("effects");
    felt.sound.ambient = settings.isOn("ambient");
    button.ariaPressed = String(isMute());
  }

  button.addEventListener("click", () => {
    const on = isMute();
    if (!on) hadAmbient = settings.isOn("ambient");
    settings.set("effects", on);
    settings.set("ambient", on && hadAmbient);
  });
  settings.addEventListener("change", follow);
  follow();
}
