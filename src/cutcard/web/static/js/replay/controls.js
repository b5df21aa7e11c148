/** @import { Replay } from "./replay.js" */
import { find, findAs } from "../shared/dom.js";

/**
 * Wires the buttons and the progress bar of templates/replay/controls.html to a replay.
 *
 * @param {Replay} replay
 * @param {AbortSignal} [signal] Unwires them.
 */
export function wireControls(replay, signal) {
  const [play, progress] = [find("#play"), findAs(HTMLProgressElement, "#progress")];
  replay.onChange = () => {
    if (signal?.aborted) return;
    play.textContent = replay.playing ? "Pause" : replay.ended ? "Replay" : "Play";
    progress.value = replay.drawn / replay.length;
    for (const id of ["#step", "#end"]) findAs(HTMLButtonElement, id).disabled = replay.ended;
  };
  const presses = {
    "#play": () => (replay.playing ? replay.pause() : replay.play()),
    "#restart": () => replay.restart(),
    "#step": () => replay.step(),
    "#end": () => replay.skipToEnd(),
  };
  for (const [id, press] of Object.entries(presses)) {
    find(id).addEventListener("click", press, signal && { signal });
  }
}
