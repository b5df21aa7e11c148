/** @import { Table } from "../table/main.js" */
import { find } from "../shared/dom.js";
import { reloadIfRefused } from "../shared/forms.js";
import { Panel } from "./panel.js";
import { noteCards } from "./seeds.js";
import { ShoeChange } from "./shoe-change.js";

/** @param {Table} table */
export function setUpFairness(table) {
  const panel = new Panel(table, new ShoeChange(table));
  table.bus.on("shown", noteCards);
  find("#fairness").addEventListener("show", () => panel.refresh().catch(reloadIfRefused));
}
