/** @import { Felt } from "../felt/felt.js" */
/** @import { TableEvent } from "../types.js" */
import { paint } from "../felt/events/painters.js";
import { sumUp } from "../felt/events/payout.js";
import { find, findAs } from "../shared/dom.js";
import { moment } from "../shared/time.js";

/** @typedef {{ events: TableEvent[], finished: boolean, voided: boolean }} Recording */

/** Events at which the table waited for the player. */
const QUESTIONS = ["decision-asked", "insurance-offered", "last-call"];
const THINKING_MS = 900;

/** @param {string} finishedAt */
export function bannerFor(finishedAt) {
  return { title: "Replay", detail: `Your round of ${moment(finishedAt)}. No money moves.` };
}

/** @param {{ title: string, detail: string }} banner */
export function showBanner({ title, detail }) {
  find("#replay-title").textContent = title;
  find("#replay-detail").textContent = detail;
  find("#leave-replay").focus();
}

/** Plays a stored round with the painters that first drew it, by the page's replay controls. */
export class Replay {
  playing = false;
  drawn = 0;
  #felt;
  #recording;
  #who;
  #signal;
  #queue = Promise.resolve();

  /**
   * @param {Felt} felt
   * @param {Recording} recording
   * @param {string} [who] Whose round it is, unless it is the watcher's own.
   * @param {AbortSignal} [signal] Lets go of the controls.
   */
  constructor(felt, recording, who, signal) {
    this.#felt = felt;
    this.#recording = recording;
    this.#who = who;
    this.#signal = signal;
    const presses = {
      "#play": () => (this.playing ? this.pause() : this.play()),
      "#restart": () => this.#instead(async () => this.#rewind()),
      "#step": () => this.step(),
      "#end": () => this.skipToEnd(),
    };
    for (const [id, press] of Object.entries(presses)) {
      find(id).addEventListener("click", press, { signal });
    }
  }

  get ended() {
    return this.drawn === this.#recording.events.length;
  }

  play() {
    return this.#instead(async () => {
      if (this.ended) this.#rewind();
      this.playing = true;
      this.#showControls();
      while (this.playing && !this.ended) {
        const event = await this.#drawNext();
        if (QUESTIONS.includes(event.type)) await this.#felt.motion.pause(THINKING_MS);
      }
      this.playing = false;
    });
  }

  pause() {
    return this.#instead(async () => {});
  }

  /** Up to the next card, question or payout. */
  step() {
    return this.#instead(async () => {
      while (!this.ended) {
        const event = await this.#drawNext();
        if ("card" in event || event.type === "settled" || QUESTIONS.includes(event.type)) break;
      }
    });
  }

  skipToEnd() {
    this.#felt.motion.instant = true; // At once, to cut short the event in hand.
    return this.#instead(async () => {
      this.#felt.motion.instant = true;
      while (!this.ended) await this.#drawNext();
      this.#felt.motion.instant = false;
    });
  }

  /**
   * Stops any playing, and does this once the event in hand has been drawn.
   *
   * @param {() => Promise<void>} work
   */
  #instead(work) {
    this.playing = false;
    this.#showControls();
    this.#queue = this.#queue.then(work).then(() => this.#showControls());
    return this.#queue;
  }

  #showControls() {
    if (this.#signal?.aborted) return;
    find("#play").textContent = this.playing ? "Pause" : this.ended ? "Replay" : "Play";
    findAs(HTMLProgressElement, "#progress").value = this.drawn / this.#recording.events.length;
    for (const id of ["#step", "#end"]) findAs(HTMLButtonElement, id).disabled = this.ended;
  }

  #rewind() {
    this.#felt.clear();
    this.drawn = 0;
  }

  async #drawNext() {
    const event = /** @type {TableEvent} */ (this.#recording.events[this.drawn]);
    await paint(this.#felt, event);
    this.drawn++;
    if (this.ended && this.#recording.finished) sumUp(this.#felt, this.#recording, this.#who);
    else if (this.ended) this.#felt.notice.say({ text: "This round is still open" });
    this.#showControls();
    return event;
  }
}
