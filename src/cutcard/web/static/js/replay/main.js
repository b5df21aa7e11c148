/** @import { Setup } from "../types.js" */
/** @import { Recording } from "./replay.js" */
import { find, findAs } from "../dom.js";
import { layFelt } from "../felt/felt.js";
import { Replay } from "./replay.js";

/** @type {Setup & { replay: Recording }} */
const setup = JSON.parse(find("#setup").textContent);
const felt = layFelt(setup);
felt.sound.effects = false;

const replay = new Replay(felt, setup.replay, "The player");
const [play, progress] = [find("#play"), findAs(HTMLProgressElement, "#progress")];

replay.onChange = () => {
  play.textContent = replay.playing ? "Pause" : replay.ended ? "Replay" : "Play";
  progress.value = replay.drawn / replay.length;
  for (const id of ["#step", "#end"]) findAs(HTMLButtonElement, id).disabled = replay.ended;
};
play.addEventListener("click", () => (replay.playing ? replay.pause() : replay.play()));
find("#restart").addEventListener("click", () => replay.restart());
find("#step").addEventListener("click", () => replay.step());
find("#end").addEventListener("click", () => replay.skipToEnd());

await replay.skipToEnd();
