// What the browser keeps for one player, and must not show to the next.

import { find } from "../dom.js";
import { keep, recall } from "../table/storage.js";

/** @type {{ player?: number | null }} There is none in preview, or at a lab table. */
const { player } = JSON.parse(find("#setup").textContent);

// Whatever is stored under a plain name belongs to the first player that this browser meets.
const first = recall("first-player", player);
if (player) keep("first-player", first);

/** @param {string} name Of something in storage. */
export function own(name) {
  return player && player === first ? name : `${name}:of:${player ?? "visitor"}`;
}
