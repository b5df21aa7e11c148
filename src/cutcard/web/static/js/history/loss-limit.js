/** @import { Table } from "../table/main.js" */
/** @import { LossLimit } from "../types.js" */
import { find, findAs } from "../shared/dom.js";
import { moment } from "../shared/format.js";
import { attend, onSubmit, orRefresh, report } from "../shared/forms.js";

/** @param {string} iso Rounded up, or the player would come back within the minute to be refused. */
function due(iso) {
  return moment(new Date(Math.ceil(Date.parse(iso) / 60_000) * 60_000).toISOString());
}

/** Sets and shows the loss limit. It is the house that keeps it, and reads what was typed. */
export class LossLimitForm {
  #table;
  #route;
  /** @type {LossLimit | undefined} */
  #shown;
  #form = findAs(HTMLFormElement, "#loss-limit-form");

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const currency = table.felt.money.code;
    this.#route = `loss-limit?currency=${currency}`;
    onSubmit(this.#form, (typed) => this.#change("PUT", { ...typed, currency }));
    this.#onPress("#remove-limit", () => this.#change("DELETE"));
    this.#onPress("#keep-limit", () =>
      this.#change("PUT", { amount: this.#shown?.amount, currency }),
    );
    table.bus.on("limited", (why) => {
      find("#limited-reason").textContent = why;
      findAs(HTMLDialogElement, "#limited").showModal();
    });
    table.bus.on("waiting", () => (find("#limited-in-round").hidden = false));
    table.bus.on("shown", () => (find("#limited-in-round").hidden = true));
  }

  async refresh() {
    const { api, idle, game } = this.#table;
    const route = `${this.#route}&stake=${game.limits.bets.main?.min}`;
    this.#show(await idle.ask(() => api.get(route)));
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
    // Before the limit has been shown, no stamp must pass for it.
    const sent = api.send(method, this.#route, body, this.#shown?.stamp ?? "unseen");
    /** @type {LossLimit} */
    const { amount, changes_at } = await orRefresh(sent, () => this.refresh());
    await this.refresh();
    this.#form.reset();
    const done = amount ? `Your limit is ${felt.money.withCode(amount)}.` : "You have no limit.";
    report(this.#form, changes_at ? `Noted. It takes effect on ${due(changes_at)}.` : done);
  }

  /** @param {LossLimit} limit */
  #show(limit) {
    const { amount, lost, left, resumes_at, changes_at, changes_to } = (this.#shown = limit);
    const { money } = this.#table.felt;
    const state = amount ? `Loss limit ${money.withCode(amount)}` : "No loss limit";
    find("#limit-state").textContent = state;
    find("#limit-in-force").hidden = !amount;
    find("#remove-limit").hidden = !amount || Boolean(changes_at && !changes_to);
    if (!amount || left === null) return;
    const used =
      lost > 0
        ? `${money.figure(lost)} lost or on the table since your best point in 24 hours`
        : "Nothing lost since your best point in 24 hours";
    find("#limit-left").textContent = `${used}. You can stake ${money.withCode(left)} more.`;
    find("#limit-resumes").hidden = !resumes_at;
    if (resumes_at)
      find("#limit-resumes").textContent =
        `You can play at this table again on ${due(resumes_at)}.`;
    findAs(HTMLProgressElement, "#limit-meter").value = left / amount;
    find("#limit-waiting").hidden = !changes_at;
    const change = changes_to ? `rises to ${money.withCode(changes_to)}` : "ends";
    if (changes_at)
      find("#limit-change").textContent = `Your limit ${change} on ${due(changes_at)}.`;
  }
}
