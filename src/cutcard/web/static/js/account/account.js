/** @import { Table } from "../table/main.js" */
import { find } from "../shared/dom.js";
import { whenBehind } from "../shared/other-tabs.js";
import { AccountPanel } from "./panel.js";
import { unsavedCodeOf } from "./recovery-code.js";

/** @param {Table} table */
export function setUpAccount({ setup, api, idle, menu }) {
  if (!setup.player) return; // An operator, in preview.
  const sheet = find("#account");
  const panel = new AccountPanel(sheet, api, idle);
  sheet.addEventListener("show", () => panel.refresh());
  find("#menu").addEventListener("close", () => panel.clear());
  // A guest may have taken a name in another tab.
  whenBehind(() => panel.isNamed || panel.refresh());
  if (unsavedCodeOf(setup.player).recovery_code) menu.open("account");
}
