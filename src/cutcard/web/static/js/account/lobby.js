/** @import { Connection } from "../types.js" */
import { Api } from "../api/api.js";
import { find, findAs } from "../shared/dom.js";
import { whenBehind } from "../shared/other-tabs.js";
import { firstPlayer } from "../shared/player-keys.js";
import { AccountPanel, reloadIfSignedIn } from "./panel.js";
import { unsavedCodeOf } from "./recovery-code.js";

/** @type {Connection} */
const connection = JSON.parse(find("#setup").textContent);
const dialog = findAs(HTMLDialogElement, "#account-dialog");
const opener = findAs(HTMLButtonElement, "#open-account");
const api = new Api(connection, find("#connection"));
const panel = new AccountPanel(find("#account"), api);

if (connection.player) firstPlayer(connection.player);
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
