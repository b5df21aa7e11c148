/** @import { Clock } from "../../types.js" */
/** @import { Felt } from "../felt.js" */
import { find, setProperties, setText } from "../../shared/dom.js";
import { playEffect } from "../../sound/speaker.js";

const REDRAW_MS = 100;
const WARNING_S = 5;

/** The countdowns of a shared table. The house keeps the time; these only show it. */
export class Clocks {
  #felt;
  /** @type {Clock[]} */
  #clocks = [];
  #timer = 0;
  /** The least that the viewer has heard of the time that they have left. */
  #heardS = Infinity;

  /** @param {Felt} felt */
  constructor(felt) {
    this.#felt = felt;
  }

  /** @param {Clock[]} clocks */
  show(clocks) {
    this.#clocks = clocks;
    this.#draw();
  }

  #draw() {
    const { root, people, nameplates, turns } = this.#felt;
    /** @param {number | null | undefined} player */
    const clockOf = (player) => this.#clocks.find((clock) => clock.player === player);
    const betting = clockOf(null);
    const yours = people.you === null ? undefined : clockOf(people.you);
    for (const plate of nameplates) this.#drawOne(plate.timer, clockOf(plate.player));
    // The viewer's clock may be running before the cards that lead to their turn are all drawn.
    this.#drawOne(find("#clock .timer", root), betting ?? (turns.isYours ? yours : undefined));
    find("#clock small", root).hidden = !betting;

    const hasYetToBet = people.seated.some((it) => it.player === people.you && !it.bets.length);
    this.#warn(yours ?? (hasYetToBet ? betting : undefined));
    clearTimeout(this.#timer);
    const isRunning = this.#clocks.some((clock) => secondsLeft(clock) > 0);
    if (isRunning) this.#timer = setTimeout(() => this.#draw(), REDRAW_MS);
  }

  /**
   * @param {HTMLElement} timer
   * @param {Clock | undefined} clock
   */
  #drawOne(timer, clock) {
    timer.hidden = !clock;
    if (!clock) return;
    const leftS = secondsLeft(clock);
    const shownS = this.#felt.motion.still ? Math.ceil(leftS) : leftS;
    setText(timer, String(Math.ceil(leftS)));
    setProperties(timer, { "--share": shownS / clock.seconds });
    timer.classList.toggle("urgent", leftS <= WARNING_S);
  }

  /** @param {Clock | undefined} clock The one that the viewer has to beat. */
  #warn(clock) {
    const leftS = clock ? Math.ceil(secondsLeft(clock)) : Infinity;
    // The same clock, told again, can be a second out.
    if (leftS > this.#heardS + 1) this.#heardS = Infinity;
    if (leftS > WARNING_S || leftS >= this.#heardS || leftS === 0) return;
    if (this.#heardS === Infinity) {
      const time = `${leftS} second${leftS > 1 ? "s" : ""}`;
      this.#felt.alert(`${time} left to ${clock?.player ? "decide" : "bet"}.`);
    }
    this.#heardS = leftS;
    playEffect("tick");
  }
}

/** @param {Clock} clock */
function secondsLeft({ endsAt, seconds }) {
  return Math.min(seconds, Math.max(0, endsAt - performance.now()) / 1000);
}
