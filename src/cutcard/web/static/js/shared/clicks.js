/**
 * For buttons that come and go with the markup around them. A double click is one press, since its
 * second half would land on whatever the first put there.
 *
 * @param {Element} within
 * @param {string} selector
 * @param {(button: HTMLButtonElement) => unknown} act
 */
export function onPress(within, selector, act) {
  within.addEventListener("click", (event) => {
    if (event instanceof MouseEvent && event.detail > 1) return;
    const { target } = event;
    const button = target instanceof Element && target.closest(selector);
    if (button instanceof HTMLButtonElement) act(button);
  });
}
