/**
 * For buttons that come and go with the markup around them.
 *
 * @param {Element} within
 * @param {string} selector
 * @param {(button: HTMLButtonElement) => unknown} act
 */
export function onPress(within, selector, act) {
  within.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(selector);
    if (button instanceof HTMLButtonElement) act(button);
  });
}
