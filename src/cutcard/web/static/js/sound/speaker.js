// The page's loudspeaker. It stays off until the player has pressed something.

/** @import { Effect } from "./effects.js" */
import { startAmbience } from "./ambience.js";
import { EFFECTS } from "./effects.js";

let wanted = { effects: false, ambient: false };
let isAllowed = false;
/** @type {AudioNode | undefined} */
let output;
/** @type {(() => void) | undefined} */
let stopAmbience;

for (const gesture of ["click", "keydown"]) addEventListener(gesture, allow, { capture: true });

/** @param {typeof wanted} sounds */
export function chooseSounds(sounds) {
  wanted = sounds;
  // Safari starts sound only during a press, and an effect may come long after one.
  if (wanted.effects && isAllowed) speaker();
  if (wanted.ambient && isAllowed) stopAmbience ??= startAmbience(speaker());
  if (wanted.ambient) return;
  stopAmbience?.();
  stopAmbience = undefined;
}

/** @param {Effect} effect */
export function playEffect(effect, step = 0) {
  if (wanted.effects && isAllowed) EFFECTS[effect](speaker(), step);
}

function allow() {
  isAllowed = true;
  chooseSounds(wanted);
}

function speaker() {
  if (!output) {
    output = new DynamicsCompressorNode(new AudioContext()); // Many sounds at once must not clip.
    output.connect(output.context.destination);
  }
  const { context } = output;
  if (context instanceof AudioContext && context.state !== "running") {
    context.resume().catch(() => {}); // With no device to play on, the table is only silent.
  }
  return output;
}
