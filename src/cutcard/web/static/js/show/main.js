/** @import { Recording } from "../replay/replay.js" */
/** @import { Setup } from "../types.js" */
import { find } from "../dom.js";
import { layFelt } from "../felt/felt.js";
import { Replay } from "../replay/replay.js";
import { drive } from "../replay/transport.js";

/** @type {Setup & { replay: Recording }} */
const setup = JSON.parse(find("#setup").textContent);
const replay = new Replay(layFelt(setup), setup.replay, "The player");
drive(replay);
await replay.play();
