/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Place a shape from the sprites in templates/art.
 *
 * @param {string} name The shape's id without its "art-" prefix.
 * @param {Attributes} [attributes]
 */
export function shape(name, attributes = {}) {
  return svg("use", { href: `#art-${name}`, ...attributes });
}
