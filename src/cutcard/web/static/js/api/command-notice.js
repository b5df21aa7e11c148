import { find } from "../shared/dom.js";

/** @satisfies {Record<string, { words: (name: string) => string, button?: "Cancel" | "OK" }>} */
const STAGES = {
  overdue: { words: (name) => `No answer yet to your ${name}.`, button: "Cancel" },
  cancelling: { words: (name) => `Cancelling your ${name}, unless the house already has it…` },
  checking: { words: (name) => `Checking what became of your ${name}…` },
  cancelled: { words: (name) => `Your ${name} was cancelled.`, button: "OK" },
  uncancelled: { words: (name) => `Too late to cancel: your ${name} was made.`, button: "OK" },
  expired: {
    words: (name) => `Your ${name} did not reach the house in time, and was not made.`,
    button: "OK",
  },
};

/** Says what is becoming of a held-up command. The outcome stays for a player who is away. */
export class CommandNotice {
  #words = find("#waiting p");
  #button = find("#waiting button");

  /** @param {() => void} cancel */
  constructor(cancel) {
    this.#button.addEventListener("click", () => (this.#isOver ? this.dismiss() : cancel()));
  }

  get #isOver() {
    return this.#button.textContent === "OK";
  }

  /**
   * @param {keyof typeof STAGES} stage
   * @param {string} name
   */
  tell(stage, name) {
    const { words, button } = { button: "", ...STAGES[stage] };
    this.#show(words(name), button);
  }

  /** The command has been answered as usual. What came of an earlier one is left to be read. */
  stop() {
    if (!this.#isOver) this.dismiss();
  }

  dismiss() {
    this.#show("", "");
  }

  /**
   * @param {string} words
   * @param {string} button
   */
  #show(words, button) {
    // A screen reader would say it again at every try.
    if (this.#words.textContent === words) return;
    this.#words.textContent = words;
    this.#button.textContent = button;
    this.#button.hidden = !button;
  }
}
