/** @import { Table } from "../table/main.js" */
import { reloadIfRefused } from "../account/forms.js";
import { find } from "../dom.js";
import { noteCards } from "../table/seeds.js";
import { ShoeChange } from "./change.js";

/**
 * The verifier is fetched when the sheet is first opened.
 *
 * @param {Table} table
 */
export function setUpFairness(table) {
  const change = new ShoeChange(table);
  table.news.on("shown", noteCards);
  /** @type {Promise<import("./panel.js").Panel> | undefined} */
  let panel;
  find("#fairness").addEventListener("show", () => {
    panel ??= import("./panel.js").then(({ Panel }) => new Panel(table, change));
    panel.then((loaded) => loaded.refresh()).catch(reloadIfRefused);
  });
}
