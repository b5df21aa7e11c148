// The account's dialog in the lobby.

import { connection } from "../api/api.js";
import { findAs, findDismissable } from "../shared/dom.js";
import { whenBehind } from "../shared/other-tabs.js";
import { firstPlayer } from "../shared/storage.js";
import * as panel from "./panel.js";
import { unsavedCodeOf } from "./recovery-code.js";

const { player } = connection;
const dialog = findDismissable("#account-dialog");
const opener = findAs(HTMLButtonElement, "#open-account");

if (player) firstPlayer(player);
whenBehind(player ? panel.refresh : panel.reloadIfSignedIn);
opener.disabled = false;
opener.addEventListener("click", () => {
  if (player) void panel.refresh();
  else panel.show();
  dialog.showModal();
});
dialog.addEventListener("close", panel.clear);
if (unsavedCodeOf(player).recovery_code) opener.click();
