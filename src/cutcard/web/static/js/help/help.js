// The rules and the paytable come with the page. What takes working out is asked for when its sheet
// is first opened.

import { getOptional } from "../api/api.js";
import { find } from "../shared/dom.js";
import * as bus from "../table/event-bus.js";
import { menu } from "../table/menu.js";
import { isOn, turn } from "../table/settings.js";
import { currency, game } from "../table/table.js";
import { showExamples } from "./examples.js";
import { showReturns } from "./returns.js";

const query = new URLSearchParams({ currency, version: game.version });
/** @param {string} what */
const ask = (what) =>
  getOptional(`games/${encodeURIComponent(game.id)}/${what}?${query}`).catch(() => null);

fillOnce(find("#help"), async () => showExamples(await ask("examples")));
fillOnce(find("#paytable"), () => showReturns(find("#paytable"), () => ask("returns")));

const coachSwitch = document.querySelector("#help-coach"); // None if the house has it off.
const labelCoachSwitch = () =>
  coachSwitch?.replaceChildren(`Switch the coach ${isOn("coach") ? "off" : "on"}`);
labelCoachSwitch();
bus.on("settings", labelCoachSwitch);
coachSwitch?.addEventListener("click", () => {
  turn("coach", !isOn("coach"));
  menu.close();
});

/**
 * @param {HTMLElement} sheet
 * @param {() => Promise<boolean>} fill Whether it did. If not, it is tried at the next opening,
 *   or when the line is back.
 */
function fillOnce(sheet, fill) {
  let isSeenTo = false;
  async function seeTo() {
    if (isSeenTo || !sheet.checkVisibility()) return;
    isSeenTo = true;
    isSeenTo = await fill();
  }
  sheet.addEventListener("show", seeTo);
  addEventListener("online", seeTo);
}
