// Messages to and from the page that frames this one. See docs/site-api.md.

/** @import { Site } from "../types.js" */
import { findAll, readSetup } from "../shared/dom.js";

/** @type {Site} */
export const site = readSetup().site;
const isFramed = parent !== window;

// A browser delivers a message only to the origin that it names, and logs an error for each other.
const known = site.origins.filter((origin) => origin === location.ancestorOrigins?.[0]);
const targets = known.length ? known : site.origins;

for (const link of findAll(HTMLElement, "[data-leaves]")) askInstead(link, () => tell("leave"));

/**
 * @param {string} type
 * @param {object} [fields]
 */
export function tell(type, fields) {
  if (!isFramed) return;
  for (const origin of targets) parent.postMessage({ source: "cutcard", type, ...fields }, origin);
}

/**
 * @param {string} type
 * @param {() => unknown} listener
 */
export function on(type, listener) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source === parent && site.origins.includes(origin) && data?.type === type) listener();
  });
}

/**
 * In a frame, a link to one of the site's pages would open it inside the game.
 *
 * @param {HTMLElement} link
 * @param {() => unknown} ask
 */
export function askInstead(link, ask) {
  link.addEventListener("click", (event) => {
    if (!isFramed) return;
    event.preventDefault();
    if (event.detail <= 1) ask();
  });
}
