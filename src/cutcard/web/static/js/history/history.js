/** @import { Table } from "../table/main.js" */
import { find, findAll, findAs } from "../shared/dom.js";
import { clearMessages, reloadIfRefused } from "../shared/forms.js";
import { Clock } from "./clock.js";
import { LossLimitForm } from "./loss-limit.js";
import { PastRounds } from "./past-rounds.js";
import { Reminder } from "./reminder.js";

/** @param {Table} table */
export function setUpHistory(table) {
  const clock = new Clock(table);
  new Reminder(table, clock);
  const parts = [clock, new LossLimitForm(table), new PastRounds(table)];
  find("#history").addEventListener("show", () => {
    findAll(HTMLFormElement, "#history form").forEach(clearMessages);
    Promise.all(parts.map((part) => part.refresh())).catch(reloadIfRefused);
  });
  find("#see-limit").addEventListener("click", () => {
    findAs(HTMLDialogElement, "#limited").close();
    findAs(HTMLDetailsElement, "#own-limits").open = true;
    table.menu.open("history");
  });
}
