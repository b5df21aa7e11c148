/** @import { Setup } from "../types.js" */
/** @import { Recording } from "./replay.js" */
import { layFelt } from "../felt/felt.js";
import { find } from "../shared/dom.js";
import { wireControls } from "./controls.js";
import { Replay } from "./replay.js";

/** @type {Setup & { replay: Recording }} */
const setup = JSON.parse(find("#setup").textContent);
const replay = new Replay(layFelt(setup), setup.replay, "The player");
wireControls(replay);
await replay.skipToEnd();
