// The page of a link that is spent or out of date.

import { readSetup } from "../shared/dom.js";
import { site, tell } from "./messages.js";
import { heldFor } from "./session.js";

// A site's page that is loaded again may frame the same link again.
if (readSetup().can_go_on && heldFor(site)) location.replace(`${site.link}/table`);
else tell("closed");
