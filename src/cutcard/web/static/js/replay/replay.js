/** @import { Felt } from "../felt/felt.js" */
/** @import { TableEvent } from "../types.js" */
import { paint } from "../felt/events/painters.js";
import { sumUp } from "../felt/events/payout.js";

/** @typedef {{ events: TableEvent[], finished: boolean, voided: boolean }} Recording */

/** Events at which the table waited for the player. */
const QUESTIONS = ["decision-asked", "insurance-offered", "last-call"];
const THINKING_MS = 900;

/** Plays a stored round on the felt, with the painters that first drew it. */
export class Replay {
  /** Called whenever `playing` or `drawn` has changed. */
  onChange = () => {};
  playing = false;
  drawn = 0;
  #felt;
  #recording;
  #who;
  #queue = Promise.resolve();

  /**
   * @param {Felt} felt
   * @param {Recording} recording
   * @param {string} [who] Whose round it is, unless it is the watcher's own.
   */
  constructor(felt, recording, who) {
    this.#felt = felt;
    this.#recording = recording;
    this.#who = who;
  }

  get length() {
    return this.#recording.events.length;
  }

  get ended() {
    return this.drawn === this.length;
  }

  play() {
    return this.#instead(async () => {
      if (this.ended) this.#rewind();
      this.playing = true;
      this.onChange();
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

  restart() {
    return this.#instead(async () => this.#rewind());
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
    this.onChange();
    this.#queue = this.#queue.then(work).then(() => this.onChange());
    return this.#queue;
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
    this.onChange();
    return event;
  }
}
