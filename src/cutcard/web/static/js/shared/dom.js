/**
 * The element that the page must have; a template that lacks it is a bug.
 *
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function find(selector, within = document) {
  return findAs(HTMLElement, selector, within);
}

/**
 * @template {Element} Kind
 * @param {new () => Kind} kind
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {Kind}
 */
export function findAs(kind, selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @template {Element} Kind
 * @param {new () => Kind} kind
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {Kind[]}
 */
export function findAll(kind, selector, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((it) => (it instanceof kind ? it : []));
}

/** @param {string} selector Of a template with one element in it. */
export function copyOf(selector) {
  return find("*", document.importNode(findAs(HTMLTemplateElement, selector).content, true));
}

/**
 * Strings among the children become text, never markup. Children that are false are left out.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, { dataset, ...properties }, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  Object.assign(element.dataset, dataset);
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} properties CSS properties, custom ones included.
 */
export function setProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(name, String(value));
  }
}

/**
 * Leaves the same text alone, or a screen reader would say it again.
 *
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** What the server has written into the page for its script. */
export function readSetup() {
  return JSON.parse(find("#setup").textContent);
}

/** The pages' security policy allows no style attribute, so the server cannot do this itself. */
export function colourFelts() {
  for (const felt of findAll(HTMLElement, "[data-felt]")) {
    felt.style.setProperty("--felt", felt.dataset.felt ?? "");
  }
}

/** @param {string} selector Of a dialog that is to close at a click on its backdrop. */
export function findDismissable(selector) {
  const dialog = findAs(HTMLDialogElement, selector);
  // The second half of a double click on its opener lands on the backdrop.
  dialog.addEventListener("click", ({ target, detail }) => {
    if (target === dialog && detail <= 1) dialog.close();
  });
  return dialog;
}

/**
 * Opens it with the focus on its heading. On a button, a key meant for the table would dismiss it
 * unread. `autofocus` would do, but not in a site's frame.
 *
 * @param {HTMLDialogElement} dialog
 */
export function interrupt(dialog) {
  dialog.showModal();
  find("h2", dialog).focus();
}

/**
 * For buttons that come and go with the markup around them. A double click is one press, since its
 * second half would land on whatever the first put there.
 *
 * @param {HTMLElement} within
 * @param {string} selector
 * @param {(button: HTMLButtonElement) => unknown} act
 */
export function onPress(within, selector, act) {
  within.addEventListener("click", ({ target, detail }) => {
    const button = detail <= 1 && target instanceof Element && target.closest(selector);
    if (button instanceof HTMLButtonElement) act(button);
  });
}
