// Says what is becoming of a command that is held up. The outcome stays for a player who is away.

import { find, setText } from "../shared/dom.js";

const [text, button] = [find("#waiting p"), find("#waiting button")];
const isOver = () => button.textContent === "OK";

/** @param {() => void} cancel */
export function onCancel(cancel) {
  button.addEventListener("click", () => (isOver() ? tell("") : cancel()));
}

/**
 * @param {string} words None takes the notice away.
 * @param {"Cancel" | "OK" | ""} [label] Of its button.
 */
export function tell(words, label = "") {
  setText(text, words);
  setText(button, label);
  button.hidden = !label;
}

/** The command has been answered as usual. What came of an earlier one is left to be read. */
export function stop() {
  if (!isOver()) tell("");
}
