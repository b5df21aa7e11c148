import { findAs, make } from "../shared/dom.js";

/**
 * The shapes that a drawing uses are in the sprites of templates/art.
 *
 * @param {string} markup Of one `<svg>`. Nothing in it is escaped, so it takes no user's text.
 */
export function svg(markup) {
  return findAs(SVGSVGElement, "svg", make("div", { innerHTML: markup }));
}
