/** @import { Recording } from "../replay/replay.js" */
/** @import { Setup } from "../types.js" */
import { layFelt } from "../felt/felt.js";
import { wireControls } from "../replay/controls.js";
import { Replay } from "../replay/replay.js";
import { find } from "../shared/dom.js";

/** @type {Setup & { replay: Recording }} */
const setup = JSON.parse(find("#setup").textContent);
const replay = new Replay(layFelt(setup), setup.replay, "The player");
wireControls(replay);
await replay.play();
