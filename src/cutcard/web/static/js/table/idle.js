/** The house knows how a round ends before the cards are drawn, so it is asked between plays. */
export class Idle {
  #dock;
  #changes = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {HTMLElement} dock It is marked busy from a press until the last card is down. */
  constructor(dock) {
    this.#dock = dock;
    const watcher = new MutationObserver(() => {
      this.#changes++;
      for (const wake of this.#waiting.splice(0)) wake();
    });
    watcher.observe(dock, { attributeFilter: ["aria-busy"] });
  }

  get isNow() {
    return this.#dock.ariaBusy === "false";
  }

  /**
   * Asks again if play went on meanwhile, so the answer tells nothing that the felt has not.
   *
   * @template Answer
   * @param {() => Promise<Answer>} ask
   * @returns {Promise<Answer>}
   */
  async ask(ask) {
    for (;;) {
      while (!this.isNow) await new Promise((wake) => this.#waiting.push(() => wake(null)));
      const before = this.#changes;
      const answer = await ask();
      if (this.#changes === before) return answer;
    }
  }
}
