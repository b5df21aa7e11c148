/** @import { Table } from "../table/main.js" */
import { reloadIfRefused } from "../account/forms.js";
import { find } from "../dom.js";
import { noteCards } from "../table/seeds.js";
import { ShoeChange } from "./change.js";
import { Panel } from "./panel.js";

/** @param {Table} table */
export function setUpFairness(table) {
  const panel = new Panel(table, new ShoeChange(table));
  table.news.on("shown", noteCards);
  find("#fairness").addEventListener("show", () => panel.refresh().catch(reloadIfRefused));
}
