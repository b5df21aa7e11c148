// What the browser keeps for one player, and must not show to the next.

import { find } from "../dom.js";
import { keep, recall } from "../table/storage.js";

/** @param {string} name Of something in storage. */
export function own(name) {
  /** @type {{ player?: number }} There is none in preview, or at a lab table. */
  const { player } = JSON.parse(find("#setup").textContent);
  return player && player === meet(player) ? name : `${name}:of:${player ?? "visitor"}`;
}

/**
 * @param {number} player
 * @returns {number} The first that this browser met, who owns whatever has a plain name.
 */
export function meet(player) {
  const first = recall("first-player", player);
  keep("first-player", first);
  return first;
}
