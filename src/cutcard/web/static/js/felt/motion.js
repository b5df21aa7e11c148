const TURBO_SPEED = 4;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** How things move on the felt, and how long the dealer takes over them. */
export class Motion {
  turbo = false;
  /** While catching up with a round already in play. */
  instant = false;

  /** @param {number} usualMs */
  async pause(usualMs) {
    if (!this.instant) await new Promise((done) => setTimeout(done, this.#paced(usualMs)));
  }

  /**
   * @param {Element} element
   * @param {Keyframe[]} keyframes
   * @param {number} usualMs
   */
  async animate(element, keyframes, usualMs) {
    if (!this.instant && !reducedMotion.matches) {
      element.animate(keyframes, { duration: this.#paced(usualMs), easing: "ease-out" });
    }
    await this.pause(usualMs);
  }

  /**
   * Moves an element to where it already is, from where another is.
   *
   * @param {Element} element
   * @param {Element} from
   * @param {number} usualMs
   */
  arrive(element, from, usualMs) {
    const start = `${offset(element, from)} rotate(-35deg) scale(0.7)`;
    return this.animate(element, [{ transform: start }, { transform: "none" }], usualMs);
  }

  /**
   * @param {Element} element
   * @param {Element} to
   * @param {number} usualMs
   */
  leave(element, to, usualMs) {
    return this.animate(element, [{}, { transform: offset(element, to), opacity: 0 }], usualMs);
  }

  /**
   * @param {Element} card Already showing its face.
   * @param {number} usualMs
   */
  turnOver(card, usualMs) {
    return this.animate(card, [{ transform: "scale(0, 1.12)" }, { transform: "none" }], usualMs);
  }

  /** @param {number} usualMs */
  #paced(usualMs) {
    return this.turbo ? usualMs / TURBO_SPEED : usualMs;
  }
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const x = b.x + b.width / 2 - (a.x + a.width / 2);
  const y = b.y + b.height / 2 - (a.y + a.height / 2);
  return `translate(${x}px, ${y}px)`;
}
