// The token of a table that a site launched. A frame may have no cookies, so the tab keeps it.

/** @import { Site } from "../types.js" */
import { load, store } from "../shared/storage.js";

/** @param {Site} site After its first load, the token is where keep-token.js put it. */
export function tokenOf({ link, token }) {
  return token ?? load(`session:${link}`, location.hash.slice(1), "tab");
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
