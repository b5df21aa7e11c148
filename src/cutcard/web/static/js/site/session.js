// The token of a table that a site launched. A frame may have no cookies, so the tab keeps it.

/** @import { Site } from "../types.js" */
import { load, store } from "../shared/storage.js";

export const isFramed = window.parent !== window;

/** @param {Site} site */
export function heldFor({ link }) {
  return load(`session:${link}`, location.hash.slice(1), "tab");
}

/**
 * Keeps the token, and leaves the page at an address that can be loaded again.
 *
 * @param {Site} site
 */
export function begin(site) {
  const token = site.token ?? heldFor(site);
  const isKept = store(`session:${site.link}`, token, "tab");
  // A frame that is refused storage still has its address, which no bar shows.
  const rest = isFramed && !isKept ? `#${token}` : "";
  history.replaceState(history.state, "", `${site.link}/table${rest}`);
  return token;
}

/**
 * The spent link's page says what has happened.
 *
 * @param {Site} site
 * @returns {Promise<never>}
 */
export function end({ link }) {
  store(`session:${link}`, null, "tab");
  return new Promise(() => location.replace(link));
}
