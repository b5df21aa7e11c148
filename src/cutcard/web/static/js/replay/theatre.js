/** @import { Felt } from "../felt/felt.js" */
/** @import { Recording } from "./replay.js" */
import { find } from "../dom.js";
import { Replay } from "./replay.js";
import { drive } from "./transport.js";

/**
 * Shows a recorded round in place of the live table. It draws on a spare felt, so the live one is
 * just as it was when the player comes back, in mid-round too.
 */
export class Theatre {
  #live;
  /** @type {AbortController | undefined} */
  #showing;

  /** @param {Felt} live */
  constructor(live) {
    this.#live = live;
    find("#leave-replay").addEventListener("click", () => this.leave());
  }

  get isOpen() {
    return this.#showing?.signal.aborted === false;
  }

  /** @param {Recording} recording Another game's round may have bets that have no spot here. */
  canShow({ events }) {
    return events.every((event) => event.type !== "staked" || this.#live.hasSpot(event));
  }

  /**
   * @param {Recording} recording
   * @param {{ title: string, detail: string, who?: string }} banner
   * @returns {Promise<void>} Settles when the player goes back to the table.
   */
  show(recording, { title, detail, who }) {
    this.leave();
    const opener = document.querySelector("#open-menu");
    const { signal } = (this.#showing = new AbortController());
    const spare = this.#live.spare();
    const replay = new Replay(spare, recording, who);
    this.#live.root.replaceWith(spare.root);
    find("#replay-title").textContent = title;
    find("#replay-detail").textContent = detail;
    document.body.classList.add("watching");
    drive(replay, signal);
    find("#leave-replay").focus();
    void replay.play();
    return new Promise((done) => {
      signal.addEventListener("abort", () => {
        spare.motion.instant = true;
        void replay.pause();
        spare.root.replaceWith(this.#live.root);
        document.body.classList.remove("watching");
        if (opener instanceof HTMLElement) opener.focus();
        done();
      });
    });
  }

  leave() {
    this.#showing?.abort();
  }
}
