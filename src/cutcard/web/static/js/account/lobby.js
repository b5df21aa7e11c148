/** @import { Connection } from "../types.js" */
import { find, findAs } from "../dom.js";
import { Api } from "../table/api.js";
import { whenBehind } from "../table/tabs.js";
import { AccountPanel, reloadIfSignedIn } from "./account.js";
import { meet } from "./belongings.js";
import { unsavedCodeOf } from "./recovery-code.js";

/** @type {Connection} */
const connection = JSON.parse(find("#setup").textContent);
const dialog = findAs(HTMLDialogElement, "#account-dialog");
const opener = findAs(HTMLButtonElement, "#open-account");
const api = new Api(connection, find("#connection"));
const panel = new AccountPanel(find("#account"), api);

if (connection.player) meet(connection.player);
whenBehind(() => (connection.player ? panel.refresh() : reloadIfSignedIn(api)));
opener.disabled = false;
opener.addEventListener("click", () => {
  if (connection.player) void panel.refresh();
  else panel.show();
  dialog.showModal();
});
// A click on the backdrop is reported as a click on the dialog itself.
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("close", () => panel.clear());
if (unsavedCodeOf(connection.player).recovery_code) opener.click();
