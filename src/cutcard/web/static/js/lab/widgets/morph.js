// Brings part of the page in line with new markup, and leaves the focus and the caret in place.

/**
 * @param {Element} target
 * @param {string} html From the lab's templates, which escape whatever users wrote.
 * @param {{ overTyping?: boolean }} [options] Whether to replace what is being typed too.
 */
export function morph(target, html, { overTyping = false } = {}) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(target, template.content, overTyping ? null : document.activeElement);
}

/**
 * @param {Node} old
 * @param {Node} fresh
 * @param {Element | null} typedIn
 */
function morphChildren(old, fresh, typedIn) {
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((node) => {
    const place = spare.findIndex((each) => identity(each) === identity(node));
    // Only later nodes stay on offer, so that none is ever moved, which would drop its focus.
    const passed = place < 0 || !(node instanceof Element) ? [] : spare.splice(0, place + 1);
    const kept = passed.pop();
    for (const each of passed) each.remove();
    return { node, kept };
  });
  for (const each of spare) each.remove();
  let next = old.firstChild;
  for (const { node, kept } of pairs) {
    if (kept instanceof Element && node instanceof Element) {
      next = kept.nextSibling;
      morphElement(kept, node, typedIn);
    } else {
      old.insertBefore(node, next);
    }
  }
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.tagName}#${node.id}.${node.classList[0]}` : "";
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {Element | null} typedIn
 */
function morphElement(old, fresh, typedIn) {
  const value = fresh instanceof HTMLSelectElement ? fresh.value : "";
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.isEqualNode(fresh) || old.querySelector("input, select, textarea")) {
    morphChildren(old, fresh, typedIn);
  }
  if (old instanceof HTMLSelectElement) old.value = value;
  if (old instanceof HTMLTextAreaElement && old !== typedIn) old.value = old.defaultValue;
  if (old instanceof HTMLInputElement && !("own" in old.dataset)) {
    old.checked = old.defaultChecked;
    if (old !== typedIn && old.type !== "checkbox") old.value = old.defaultValue;
  }
}
