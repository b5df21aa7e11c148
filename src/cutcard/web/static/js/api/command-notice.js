// Says what is becoming of a command that is held up. The outcome stays for a player who is away.

import { find, setText } from "../shared/dom.js";

const MENTION_MS = 9000;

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

/** @param {string} words News that the dealer's next words must not wipe out, and that soon ages. */
export function mention(words) {
  tell(words, "OK");
  setTimeout(() => text.textContent === words && tell(""), MENTION_MS);
}

/** The command has been answered as usual. What came of an earlier one is left to be read. */
export function stop() {
  if (!isOver()) tell("");
}
