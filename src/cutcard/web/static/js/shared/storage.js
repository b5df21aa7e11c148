// The table still plays where a browser refuses storage; it just forgets more.

import { readSetup } from "./dom.js";

/** @typedef {"browser" | "tab"} Scope */

/** @param {Scope} scope */
function storageOf(scope) {
  return scope === "tab" ? sessionStorage : localStorage;
}

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @param {Scope} [scope]
 * @returns {Value}
 */
export function load(name, fallback, scope = "browser") {
  try {
    return JSON.parse(storageOf(scope).getItem(`cutcard:${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Scope} [scope]
 * @returns {boolean} False if storage is full or blocked.
 */
export function store(name, value, scope = "browser") {
  try {
    storageOf(scope).setItem(`cutcard:${name}`, JSON.stringify(value));
    return true;
  } catch (error) {
    console.warn(`Could not keep ${name}`, error);
    return false;
  }
}

/**
 * @param {string} start
 * @returns {any[]} What the browser keeps under every name that starts so.
 */
export function loadAll(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`cutcard:${start}`));
    return keys.flatMap((key) => load(key.slice("cutcard:".length), []));
  } catch {
    return [];
  }
}

/** @param {string} name One that the browser keeps. */
export function removeStored(name) {
  localStorage.removeItem(`cutcard:${name}`);
}

/** @param {string} name Of something that is kept for one player, and hidden from the next. */
export function playerKey(name) {
  const { player } = readSetup(); // There is none in preview, or at a lab table.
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
