// The page that replays one past round on a felt drawn from that round's own rules.

/** @import { Setup } from "../types.js" */
/** @import { Recording } from "./replay.js" */
import { layFelt } from "../felt/felt.js";
import { find } from "../shared/dom.js";
import { bannerFor } from "../shared/format.js";
import { followPreferences } from "../table/preferences.js";
import { Settings } from "../table/settings.js";
import { wireControls } from "./controls.js";
import { Replay } from "./replay.js";

/** @type {Setup & { replay: Recording, finished_at: string, lobby: string }} */
const setup = JSON.parse(find("#setup").textContent);
const felt = layFelt(setup);
followPreferences({ felt, settings: new Settings(find("#settings")) });

const { title, detail } = bannerFor(setup.finished_at);
find("#replay-title").textContent = title;
find("#replay-detail").textContent = detail;

const back = find("#leave-replay");
const cameFromTable =
  document.referrer.startsWith(`${location.origin}/play/`) && history.length > 1;
if (!cameFromTable) back.textContent = "To the lobby";
back.addEventListener("click", ({ detail: clicks }) => {
  if (clicks > 1) return;
  if (cameFromTable) history.back();
  else location.replace(setup.lobby);
});
addEventListener("keydown", ({ key, repeat }) => key === "Escape" && !repeat && back.click());
back.focus();

const replay = new Replay(felt, setup.replay);
wireControls(replay);
await replay.play();
