/** @import { Table } from "../table/main.js" */
import { clearMessages, reloadIfRefused } from "../account/forms.js";
import { find, findAll, findAs } from "../dom.js";
import { Clock } from "./clock.js";
import { LossLimitForm } from "./loss-limit.js";
import { Reminder } from "./reminder.js";
import { PastRounds } from "./rounds.js";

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
