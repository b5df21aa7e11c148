// The page of a private table.

import "./page.js";
import { start } from "../play/controller.js";
import { privateClient } from "../play/private-client.js";
import { felt } from "./table.js";

felt.notice.say({ text: "Place your bets", detail: "Pick a chip, then tap a seat." });
start(privateClient);
