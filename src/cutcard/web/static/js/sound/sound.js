/** @import { Effect } from "./effects.js" */
import { startAmbience } from "./ambience.js";
import { EFFECTS } from "./effects.js";

/** The table's loudspeaker. It stays off until the player has pressed something. */
export class Sound {
  effects = false;
  #look;
  #allowed = false;
  #wantsAmbience = false;
  /** @type {AudioNode | undefined} */
  #speaker;
  /** @type {(() => void) | undefined} */
  #stopAmbience;

  /** @param {string} look Which table's music to play. */
  constructor(look) {
    this.#look = look;
    const wake = () => {
      this.#allowed = true;
      this.ambient = this.#wantsAmbience;
    };
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { capture: true });
  }

  /** @param {boolean} on */
  set ambient(on) {
    this.#wantsAmbience = on;
    if (on && this.#allowed) this.#stopAmbience ??= startAmbience(this.#out, this.#look);
    if (on) return;
    this.#stopAmbience?.();
    this.#stopAmbience = undefined;
  }

  /**
   * @param {Effect} effect
   * @param {number} [step]
   */
  play(effect, step = 0) {
    if (this.effects && this.#allowed) EFFECTS[effect](this.#out, step);
  }

  get #out() {
    if (!this.#speaker) {
      const context = new AudioContext();
      // Many sounds at once must not clip.
      this.#speaker = new DynamicsCompressorNode(context);
      this.#speaker.connect(context.destination);
    }
    const { context } = this.#speaker;
    if (context instanceof AudioContext && context.state !== "running") void context.resume();
    return this.#speaker;
  }
}
