/** @import { Table } from "../table/main.js" */
import { find } from "../dom.js";
import { AccountPanel } from "./account.js";

/** @param {Table} table */
export function setUpAccount({ setup, api, lull }) {
  if (!setup.player) return; // An operator, in preview.
  const sheet = find("#account");
  const panel = new AccountPanel(sheet, api);
  sheet.addEventListener("show", () => panel.refresh(lull));
  find("#menu").addEventListener("close", () => panel.clear());
}
