// Says what is becoming of a command that is held up. The outcome stays for a player who is away.

import { find, setText } from "../shared/dom.js";

/** @satisfies {Record<string, { words: (name: string) => string, label?: "Cancel" | "OK" }>} */
const STAGES = {
  overdue: { words: (name) => `No answer yet to your ${name}.`, label: "Cancel" },
  cancelling: { words: (name) => `Cancelling your ${name}, unless the house already has it…` },
  checking: { words: (name) => `Checking what became of your ${name}…` },
  cancelled: { words: (name) => `Your ${name} was cancelled.`, label: "OK" },
  uncancelled: { words: (name) => `Too late to cancel: your ${name} was made.`, label: "OK" },
  expired: {
    words: (name) => `Your ${name} did not reach the house in time, and was not made.`,
    label: "OK",
  },
};

const [text, button] = [find("#waiting p"), find("#waiting button")];
const isOver = () => button.textContent === "OK";

/** @param {() => void} cancel */
export function onCancel(cancel) {
  button.addEventListener("click", () => (isOver() ? dismiss() : cancel()));
}

/**
 * @param {keyof typeof STAGES} stage
 * @param {string} name
 */
export function tell(stage, name) {
  const { words, label } = { label: "", ...STAGES[stage] };
  show(words(name), label);
}

/** The command has been answered as usual. What came of an earlier one is left to be read. */
export function stop() {
  if (!isOver()) dismiss();
}

export function dismiss() {
  show("", "");
}

/**
 * @param {string} words
 * @param {string} label
 */
function show(words, label) {
  setText(text, words);
  setText(button, label);
  button.hidden = !label;
}
