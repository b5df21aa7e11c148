// The page that stands in for any other once the browser was signed out, until the player chooses.

import { Api } from "../api/api.js";
import { find, findAs } from "../shared/dom.js";
import { onSubmit } from "../shared/forms.js";
import { whenBehind } from "../shared/other-tabs.js";
import { AccountPanel, changeOfPlayer, reloadIfSignedIn } from "./panel.js";

const api = new Api(JSON.parse(find("#setup").textContent), find("#connection"));
new AccountPanel(find("#account"), api).show();
whenBehind(() => reloadIfSignedIn(api));
onSubmit(findAs(HTMLFormElement, "#as-guest"), () =>
  api.send("DELETE", "sessions/ended").then(changeOfPlayer),
);
