// The page that stands in for any other once the browser was signed out, until the player chooses.

import { send } from "../api/api.js";
import { onSubmit } from "../shared/forms.js";
import { whenBehind } from "../shared/other-tabs.js";
import * as panel from "./panel.js";

panel.show();
whenBehind(panel.reloadIfSignedIn);
onSubmit("#as-guest", () => send("DELETE", "sessions/ended").then(panel.changeOfPlayer));
