// The page of a link that is spent or out of date.

import { readSetup } from "../shared/dom.js";
import { site, tell } from "./messages.js";
import { tokenOf } from "./session.js";

const { reason } = readSetup();

// A site's page that is loaded again may frame the same link again.
if (reason === "link-used" && tokenOf(site)) location.replace(`${site.link}/table`);
else tell("closed", { reason });
