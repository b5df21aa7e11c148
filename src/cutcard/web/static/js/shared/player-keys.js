// What the browser keeps for one player, and must not show to the next.

import { find } from "./dom.js";
import { load, store } from "./storage.js";

/** @param {string} name Of something in storage. */
export function playerKey(name) {
  /** @type {{ player?: number }} There is none in preview, or at a lab table. */
  const { player } = JSON.parse(find("#setup").textContent);
  return player && player === firstPlayer(player) ? name : `${name}:of:${player ?? "visitor"}`;
}

/**
 * @param {number} player
 * @returns {number} The first that this browser met, who owns whatever has a plain name.
 */
export function firstPlayer(player) {
  const first = load("first-player", player);
  store("first-player", first);
  return first;
}
