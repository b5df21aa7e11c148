/** @import { Felt } from "../felt/felt.js" */
/** @import { Recording } from "./replay.js" */
import { find } from "../shared/dom.js";
import { wireControls } from "./controls.js";
import { Replay } from "./replay.js";

/**
 * Shows a recorded round in place of the live table. It draws on a spare felt, so the live one is
 * just as it was when the player comes back, in mid-round too. A showing has its own entry in the
 * browser's history, so that Back ends it.
 */
export class ReplayOverlay {
  #live;
  /** @type {AbortController | undefined} */
  #showing;

  /** @param {Felt} live */
  constructor(live) {
    this.#live = live;
    find("#leave-replay").addEventListener("click", () => this.leave());
    // Forward leads to the entry of a showing that is over.
    addEventListener("popstate", ({ state }) => state?.isShowing && history.back());
  }

  get isOpen() {
    return this.#showing?.signal.aborted === false;
  }

  /**
   * @param {Recording} recording
   * @param {{ title: string, detail: string, who?: string }} banner
   * @returns {Promise<void>} Settles when the player goes back to the table.
   */
  show(recording, { title, detail, who }) {
    history.pushState({ ...history.state, isShowing: true }, "");
    const opener = document.querySelector("#open-menu");
    const showing = (this.#showing = new AbortController());
    const { signal } = showing;
    const spare = this.#live.spare();
    const replay = new Replay(spare, recording, who);
    this.#live.root.replaceWith(spare.root);
    find("#replay-title").textContent = title;
    find("#replay-detail").textContent = detail;
    document.body.classList.add("watching");
    wireControls(replay, signal);
    find("#leave-replay").focus();
    void replay.play();
    signal.addEventListener("abort", () => {
      spare.motion.instant = true;
      void replay.pause();
      spare.root.replaceWith(this.#live.root);
      document.body.classList.remove("watching");
      if (opener instanceof HTMLElement) opener.focus();
    });
    return new Promise((done) => {
      addEventListener("popstate", () => done(showing.abort()), { once: true });
    });
  }

  leave() {
    if (!this.isOpen) return;
    this.#showing?.abort();
    history.back();
  }
}
