// Sets and shows the loss limit. It is the house that keeps it, and reads what was typed.

/** @import { LossLimit } from "../types.js" */
import { send } from "../api/api.js";
import { getWhenIdle } from "../api/idle.js";
import { find, findAs } from "../shared/dom.js";
import { onSubmit, orRefresh, report, submit } from "../shared/forms.js";
import { moment } from "../shared/time.js";
import * as bus from "../table/event-bus.js";
import { openMenu } from "../table/menu.js";
import { currency, game, money } from "../table/table.js";

const FORM = "#loss-limit-form";
const ROUTE = `loss-limit?currency=${currency}`;

const dialog = findAs(HTMLDialogElement, "#limited");
/** @type {LossLimit | undefined} */
let shown;

onSubmit(FORM, (typed) => change({ ...typed, currency }));
find("#remove-limit").addEventListener("click", () => changeByButton());
find("#keep-limit").addEventListener("click", () =>
  changeByButton({ amount: shown?.amount, currency }),
);
find("#see-limit").addEventListener("click", () => {
  dialog.close();
  findAs(HTMLDetailsElement, "#own-limits").open = true;
  openMenu("history");
});
bus.on("limited", (why) => {
  find("#limited-reason").textContent = why;
  dialog.showModal();
});
bus.on("waiting", () => (find("#limited-in-round").hidden = false));
bus.on("shown", () => (find("#limited-in-round").hidden = true));

export async function refresh() {
  show(await getWhenIdle(`${ROUTE}&stake=${game.limits.bets.main?.min}`));
}

/** @param {object} [body] The button hides once its work is done, so the focus has to move on. */
async function changeByButton(body) {
  await submit(FORM, () => change(body));
  find(`${FORM} .primary`).focus();
}

/** @param {object} [body] None removes the limit. */
async function change(body) {
  // Before the limit has been shown, no stamp must pass for it.
  const sent = send(body ? "PUT" : "DELETE", ROUTE, body, shown?.stamp ?? "unseen");
  /** @type {LossLimit} */
  const { amount, changes_at } = await orRefresh(sent, refresh);
  await refresh();
  findAs(HTMLFormElement, FORM).reset();
  const done = amount ? `Your limit is ${money.withCode(amount)}.` : "You have no limit.";
  report(FORM, changes_at ? `Noted. It takes effect on ${due(changes_at)}.` : done);
}

/** @param {LossLimit} limit */
function show(limit) {
  const { amount, lost, left, resumes_at, changes_at, changes_to } = (shown = limit);
  const state = amount ? `Loss limit ${money.withCode(amount)}` : "No loss limit";
  find("#limit-state").textContent = state;
  find("#limit-in-force").hidden = !amount;
  find("#remove-limit").hidden = !amount || Boolean(changes_at && !changes_to);
  if (!amount || left === null) return;
  const used = lost > 0 ? `${money.figure(lost)} lost or on the table` : "Nothing lost";
  find("#limit-left").textContent =
    `${used} since your best point in 24 hours. You can stake ${money.withCode(left)} more.`;
  find("#limit-resumes").hidden = !resumes_at;
  find("#limit-resumes").textContent =
    resumes_at && `You can play at this table again on ${due(resumes_at)}.`;
  findAs(HTMLProgressElement, "#limit-meter").value = left / amount;
  find("#limit-waiting").hidden = !changes_at;
  const next = changes_to ? `rises to ${money.withCode(changes_to)}` : "ends";
  find("#limit-change").textContent = changes_at && `Your limit ${next} on ${due(changes_at)}.`;
}

/** @param {string} iso Rounded up, or the player would come back within the minute to be refused. */
function due(iso) {
  return moment(new Date(Math.ceil(Date.parse(iso) / 60_000) * 60_000).toISOString());
}
