import { cardBack } from "../art/card.js";
import { make } from "../shared/dom.js";

const TURBO_SPEED = 4;
const HURRIED_SPEED = 5;
/** A run of beats that is further out than this has ended. */
const BREAK_MS = 1000;
const SETTLING = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** How things move on the felt, and how long the dealer takes over them. */
export class Motion {
  #root;
  /** @type {Set<() => void>} Each ends a pause that is under way. */
  #pauses = new Set();
  #beatAt = 0;

  /** @param {HTMLElement} root Its classes tell the stylesheet the pace. */
  constructor(root) {
    this.#root = root;
  }

  get turbo() {
    return this.#root.classList.contains("turbo");
  }

  set turbo(on) {
    this.#root.classList.toggle("turbo", on);
  }

  /** While the table is ahead of what the felt shows. */
  get hurry() {
    return this.#root.classList.contains("hurry");
  }

  set hurry(on) {
    this.#root.classList.toggle("hurry", on);
  }

  /** While catching up with a round already in play. */
  get instant() {
    return this.#root.classList.contains("instant");
  }

  set instant(on) {
    // Measuring first puts everything in its place, so that none of it slides there afterwards.
    if (!on) this.#root.getBoundingClientRect();
    this.#root.classList.toggle("instant", on);
    if (on) for (const end of this.#pauses) end();
  }

  /** Whether nothing should move. The dealer still takes time over each card, to be followed. */
  get still() {
    return this.instant || reducedMotion.matches;
  }

  /** @param {number} usualMs */
  pause(usualMs) {
    return this.#wait(this.#paced(usualMs));
  }

  /** @param {number} usualMs One of a run of pauses that keeps time, however slow the drawing. */
  beat(usualMs) {
    const now = performance.now();
    const isInRun = Math.abs(now - this.#beatAt) < BREAK_MS;
    this.#beatAt = (isInRun ? this.#beatAt : now) + this.#paced(usualMs);
    return this.#wait(this.#beatAt - now);
  }

  /**
   * @param {Element} element
   * @param {Keyframe[]} keyframes
   * @param {number} usualMs
   * @param {KeyframeAnimationOptions} [options]
   */
  async animate(element, keyframes, usualMs, options) {
    if (!this.still) {
      element.animate(keyframes, { duration: this.#paced(usualMs), easing: SETTLING, ...options });
    }
    await this.pause(usualMs);
  }

  /**
   * Moves an element to where it already is, from where something else is or was.
   *
   * @param {Element} element
   * @param {DOMRect} from
   * @param {number} usualMs
   * @param {string} [posed] How it is held at the start.
   */
  arrive(element, from, usualMs, posed = "") {
    const start = { transform: `${offset(element, from)} ${posed}`, zIndex: 30 };
    return this.animate(element, [start, { transform: "none", zIndex: 30 }], usualMs);
  }

  /**
   * Sends a copy of an element away, so that the element itself can change at once.
   *
   * @param {HTMLElement} element
   * @param {Element} to
   * @param {number} usualMs
   */
  async sendCopy(element, to, usualMs) {
    if (this.still) return this.pause(usualMs);
    const [box, origin] = [element.getBoundingClientRect(), this.#root.getBoundingClientRect()];
    const copy = make("div", { className: `copy ${element.className}`, ariaHidden: "true" });
    copy.append(...element.cloneNode(true).childNodes);
    const [left, top] = [box.x - origin.x, box.y - origin.y];
    copy.style.cssText = `left:${left}px;top:${top}px;width:${box.width}px;height:${box.height}px`;
    this.#root.append(copy);
    const gone = { transform: `${offset(element, to.getBoundingClientRect())} scale(0.6)` };
    const keyframes = [{}, { opacity: 1, offset: 0.75 }, { ...gone, opacity: 0 }];
    await this.animate(copy, keyframes, usualMs, { easing: "ease-in-out", fill: "forwards" });
    copy.remove();
  }

  /**
   * @param {Element} card Already showing its face.
   * @param {number} usualMs
   * @param {number} [start] The share of the time for which it stays face down.
   */
  async turnOver(card, usualMs, start = 0) {
    if (this.still) return this.pause(usualMs);
    const edgeOn = (1 + start) / 2;
    const back = cardBack();
    back.ariaHidden = "true";
    card.append(back);
    const linear = { easing: "linear" };
    const hiding = [
      {},
      { opacity: 1, offset: edgeOn },
      { opacity: 0, offset: edgeOn },
      { opacity: 0 },
    ];
    void this.animate(back, hiding, usualMs, { ...linear, fill: "forwards" });
    const turning = [{}, { scale: "1", offset: start }, { scale: "0 1.1", offset: edgeOn }, {}];
    await this.animate(card, turning, usualMs, linear);
    back.remove();
  }

  /**
   * @param {Element} element
   * @param {number} usualMs
   * @param {number} [scale]
   */
  pulse(element, usualMs, scale = 1.2) {
    return this.animate(element, [{}, { transform: `scale(${scale})` }, {}], usualMs);
  }

  /** @param {number} ms */
  async #wait(ms) {
    if (this.instant) return;
    await new Promise((done) => {
      const end = () => done(this.#pauses.delete(end));
      this.#pauses.add(end);
      setTimeout(end, ms);
    });
  }

  /** @param {number} usualMs */
  #paced(usualMs) {
    return usualMs / (this.hurry ? HURRIED_SPEED : this.turbo ? TURBO_SPEED : 1);
  }
}

/**
 * @param {Element} element
 * @param {DOMRect} to
 */
function offset(element, to) {
  const from = element.getBoundingClientRect();
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${x}px, ${y}px)`;
}
