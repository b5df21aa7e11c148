// A page with only a felt and a round on it: the office's, or one of `cutcard deal --show`.

import { readSetup } from "../shared/dom.js";
import { felt } from "../table/table.js";
import { loadReplay } from "./replay.js";

const setup = readSetup();
const replay = loadReplay(felt, setup.replay, "The player");
await (setup.autoplay ? replay.play() : replay.skipToEnd());
