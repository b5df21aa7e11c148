// The page that replays one past round on a felt drawn from that round's own rules.

import { find, readSetup } from "../shared/dom.js";
import "../table/settings.js";
import { felt } from "../table/table.js";
import { bannerFor, loadReplay, showBanner } from "./replay.js";

const { replay, finished_at, lobby } = readSetup();
const back = find("#leave-replay");
const cameFromTable =
  ["play", "tables"].some((kind) => document.referrer.startsWith(`${location.origin}/${kind}/`)) &&
  history.length > 1;
if (!cameFromTable) back.textContent = "To the lobby";
back.addEventListener("click", ({ detail: clicks }) => {
  if (clicks > 1) return;
  if (cameFromTable) history.back();
  else location.replace(lobby);
});
addEventListener("keydown", ({ key, repeat }) => key === "Escape" && !repeat && back.click());

showBanner(bannerFor(finished_at));
await loadReplay(felt, replay).play();
