// The page of a private table.

import "./page.js";
import { start } from "../play/controller.js";
import { privateClient, WELCOME } from "../play/private-client.js";
import { felt } from "./table.js";

felt.notice.say(WELCOME);
start(privateClient);
