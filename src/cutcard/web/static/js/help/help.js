/** @import { Table } from "../table/main.js" */
import { getOptional } from "../api/optional.js";
import { find } from "../shared/dom.js";
import { showExamples } from "./examples.js";
import { showReturns } from "./returns.js";

/**
 * The rules and the paytable come with the page. What takes working out is asked for when its sheet
 * is first opened.
 *
 * @param {Table} table
 */
export function setUpHelp(table) {
  const { setup, game } = table;
  const query = new URLSearchParams({ currency: setup.currency.code, version: game.version });
  /** @param {string} what */
  const ask = (what) =>
    getOptional(setup, `games/${encodeURIComponent(game.id)}/${what}?${query}`).catch(() => null);

  fillOnce(find("#help"), () => showExamples(table, () => ask("examples")));
  fillOnce(find("#paytable"), () => showReturns(find("#paytable"), () => ask("returns")));
  offerCoach(table);
}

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

/** @param {Table} table */
function offerCoach({ settings, menu }) {
  const button = document.querySelector("#help-coach");
  if (!button) return; // The house has switched it off.
  const follow = () => {
    button.textContent = `Switch the coach ${settings.isOn("coach") ? "off" : "on"}`;
  };
  follow();
  settings.addEventListener("change", follow);
  button.addEventListener("click", () => {
    settings.set("coach", !settings.isOn("coach"));
    menu.close();
  });
}
