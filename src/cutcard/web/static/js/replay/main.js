/** @import { Setup } from "../types.js" */
/** @import { Recording } from "./replay.js" */
import { find } from "../dom.js";
import { layFelt } from "../felt/felt.js";
import { Replay } from "./replay.js";
import { drive } from "./transport.js";

/** @type {Setup & { replay: Recording }} */
const setup = JSON.parse(find("#setup").textContent);
const replay = new Replay(layFelt(setup), setup.replay, "The player");
drive(replay);
await replay.skipToEnd();
