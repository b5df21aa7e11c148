// The page that stands in for any other once the browser was signed out, until the player chooses.

import { find, findAs } from "../dom.js";
import { Api } from "../table/api.js";
import { whenBehind } from "../table/tabs.js";
import { AccountPanel, changeOfPlayer, reloadIfSignedIn } from "./account.js";
import { onSubmit } from "./forms.js";

const api = new Api(JSON.parse(find("#setup").textContent), find("#connection"));
new AccountPanel(find("#account"), api).show();
whenBehind(() => reloadIfSignedIn(api));
onSubmit(findAs(HTMLFormElement, "#as-guest"), () =>
  api.send("DELETE", "sessions/ended").then(changeOfPlayer),
);
