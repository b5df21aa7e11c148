// The account's sheet in the table's menu. An operator in preview has none, nor a site's player.

import { connection } from "../api/api.js";
import { find } from "../shared/dom.js";
import { whenBehind } from "../shared/other-tabs.js";
import { menu, openMenu } from "../table/menu.js";
import * as panel from "./panel.js";
import { unsavedCodeOf } from "./recovery-code.js";

if (connection.player && !connection.site) {
  find("#account").addEventListener("show", panel.refresh);
  menu.addEventListener("close", panel.clear);
  // A guest may have taken a name in another tab.
  whenBehind(() => panel.isNamed() || panel.refresh());
  if (unsavedCodeOf(connection.player).recovery_code) openMenu("account");
}
