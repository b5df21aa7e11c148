// "Play with friends" in the lobby: opens a table, and goes there.

import * as api from "../api/api.js";
import { find, findAll, findAs, onPress } from "../shared/dom.js";
import { clearMessages, onSubmit } from "../shared/forms.js";
import { request } from "../shared/request.js";

const FORM = "#friends-form";
const SLOW_MS = 1000;

const dialog = findAs(HTMLDialogElement, "#friends-dialog");
const form = findAs(HTMLFormElement, FORM);

// The form is only seen by one who asks for other times, or who has something to be told.
onPress(find(".tables"), "[data-friends]", (button) => {
  if (form.matches(".sending")) return;
  const { friends: game = "", name } = button.dataset;
  const asksForTimes = button.ariaHasPopup !== null;
  form.reset();
  clearMessages(FORM);
  findAs(HTMLInputElement, "[name=game]", form).value = game;
  find("h2", form).textContent = `${name} with friends`;
  if (asksForTimes) dialog.showModal();
  else form.requestSubmit();
});
find("#no-friends").addEventListener("click", () => dialog.close());
onSubmit(FORM, async ({ game, bet_seconds, decision_seconds }) => {
  const slow = setTimeout(() => dialog.showModal(), SLOW_MS);
  try {
    if (!api.connection.player) await request("/guest", { method: "POST" });
    const times = { bet_seconds: Number(bet_seconds), decision_seconds: Number(decision_seconds) };
    const body = { game, currency: api.connection.currency.code, ...times };
    location.assign(`/tables/${(await api.send("POST", "tables", body)).id}#invite`);
  } catch (error) {
    dialog.showModal();
    throw error;
  } finally {
    clearTimeout(slow);
  }
  await new Promise(() => {}); // No second table while the first one's page is on its way.
});
for (const button of findAll(HTMLButtonElement, "[data-friends]")) button.disabled = false;
