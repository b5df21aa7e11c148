/** @import { Table } from "../table/main.js" */
/** @import { LossLimit } from "../types.js" */
import { attend, onSubmit, report } from "../account/forms.js";
import { find, findAs } from "../dom.js";
import { moment } from "./figures.js";

/** Sets and shows the loss limit. It is the house that keeps it, and reads what was typed. */
export class LossLimitForm {
  #table;
  #route;
  #inForce = 0;
  #form = findAs(HTMLFormElement, "#loss-limit-form");

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const currency = table.felt.money.code;
    this.#route = `loss-limit?currency=${currency}`;
    onSubmit(this.#form, (typed) => this.#change("PUT", { ...typed, currency }));
    this.#onPress("#remove-limit", () => this.#change("DELETE"));
    this.#onPress("#keep-limit", () => this.#change("PUT", { amount: this.#inForce, currency }));
    table.news.on("limited", (why) => {
      find("#limited-reason").textContent = why;
      findAs(HTMLDialogElement, "#limited").showModal();
    });
    table.news.on("waiting", () => (find("#limited-in-round").hidden = false));
    table.news.on("shown", () => (find("#limited-in-round").hidden = true));
  }

  async refresh() {
    const { api, lull } = this.#table;
    this.#show(await lull.ask(() => api.get(this.#route)));
  }

  /**
   * @param {string} button It hides once its work is done, so the focus has to move on.
   * @param {() => Promise<void>} work
   */
  #onPress(button, work) {
    find(button).addEventListener("click", async () => {
      await attend(this.#form, work);
      find(".primary", this.#form).focus();
    });
  }

  /**
   * @param {"PUT" | "DELETE"} method
   * @param {object} [body]
   */
  async #change(method, body) {
    const { api, felt } = this.#table;
    /** @type {LossLimit} */
    const { amount, changes_at } = await api.send(method, this.#route, body);
    await this.refresh();
    this.#form.reset();
    const done = amount ? `Your limit is ${felt.money.withCode(amount)}.` : "You have no limit.";
    report(this.#form, changes_at ? "Noted. It takes effect in 24 hours." : done);
  }

  /** @param {LossLimit} limit */
  #show({ amount, lost, left, changes_at, changes_to }) {
    const { money } = this.#table.felt;
    const state = amount ? `Loss limit ${money.withCode(amount)}` : "No loss limit";
    find("#limit-state").textContent = state;
    find("#limit-in-force").hidden = !amount;
    find("#remove-limit").hidden = !amount || Boolean(changes_at && !changes_to);
    if (!amount || left === null) return;
    this.#inForce = amount;
    const used = lost > 0 ? `${money.figure(lost)} lost or on the table` : "Nothing lost";
    find("#limit-left").textContent = `${used}. You can stake ${money.withCode(left)} more.`;
    findAs(HTMLProgressElement, "#limit-meter").value = left / amount;
    find("#limit-waiting").hidden = !changes_at;
    const change = changes_to ? `rises to ${money.withCode(changes_to)}` : "ends";
    if (changes_at)
      find("#limit-change").textContent = `Your limit ${change} on ${moment(changes_at)}.`;
  }
}
