// The page of a shared table.

import "../table/page.js";
import { start } from "../play/controller.js";
import { find, setText } from "../shared/dom.js";
import * as bus from "../table/event-bus.js";
import * as attention from "./attention.js";
import { betIfClosing, sharedClient } from "./client.js";
import "./invite.js";
import "./seating.js";
import * as showing from "./showing.js";
import { role } from "./wording.js";

const TICK_MS = 250;

bus.on("changed", () => setText(find("#role"), role()));
setInterval(() => {
  showing.setPace();
  showing.sweepIfDue();
  betIfClosing();
  attention.call();
}, TICK_MS);
start(sharedClient);
