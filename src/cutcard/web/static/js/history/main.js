// The page that replays one past round on a felt drawn from that round's own rules.

/** @import { Recording } from "../replay/replay.js" */
/** @import { Setup } from "../types.js" */
import { find } from "../dom.js";
import { layFelt } from "../felt/felt.js";
import { Theatre } from "../replay/theatre.js";
import { followPreferences } from "../table/preferences.js";
import { Settings } from "../table/settings.js";
import { bannerFor } from "./figures.js";

/** @type {Setup & { replay: Recording, finished_at: string, lobby: string }} */
const setup = JSON.parse(find("#setup").textContent);
const felt = layFelt(setup);
followPreferences({ felt, settings: new Settings(find("#settings")) });

const cameFromTable = document.referrer.startsWith(`${location.origin}/play/`);
if (!cameFromTable) find("#leave-replay").textContent = "To the lobby";
const theatre = new Theatre(felt);
addEventListener("keydown", ({ key }) => key === "Escape" && theatre.leave());
await theatre.show(setup.replay, bannerFor(setup.finished_at));
location.replace(cameFromTable ? `${document.referrer}#history` : setup.lobby);
