// Things that fly about for a moment and mean nothing. Where nothing may move, there are none.

/** @import { Felt } from "./felt.js" */
import { chipFace } from "../art/chip.js";
import { svg } from "../art/svg.js";
import { find, make } from "../shared/dom.js";

const BURST_MS = 1100;
const SHOWER_MS = 2200;

/**
 * @param {Felt} felt
 * @param {Element} from
 * @param {number} count
 */
export function burst(felt, from, count) {
  if (felt.motion.still) return;
  const [box, origin] = [from.getBoundingClientRect(), felt.root.getBoundingClientRect()];
  const [x, y] = [box.x - origin.x + box.width / 2, box.y - origin.y + box.height / 2];
  for (let index = 0; index < count; index++) {
    const [angle, reach] = [(2 * Math.PI * index) / count, 0.6 + 0.7 * Math.random()];
    const toX = x + Math.cos(angle) * reach * (0.6 * box.width + 50);
    const toY = y + Math.sin(angle) * reach * (0.6 * box.height + 50);
    const star = svg('<svg viewBox="-14 -14 28 28"><use href="#art-star" /></svg>');
    void fly(felt, make("i", { className: "spark" }, star), BURST_MS, [
      { transform: `translate(${x}px, ${y}px) scale(0.4)` },
      {
        transform: `translate(${(x + 3 * toX) / 4}px, ${(y + 3 * toY) / 4}px) scale(${reach + 0.2})`,
        offset: 0.7,
      },
      { transform: `translate(${toX}px, ${toY}px) rotate(90deg) scale(0)` },
    ]);
  }
}

/**
 * @param {Felt} felt
 * @param {number} count How many chips tumble down over the table.
 */
export function shower(felt, count) {
  if (felt.motion.still) return;
  const { width, height } = felt.root.getBoundingClientRect();
  for (let index = 0; index < count; index++) {
    const [x, drift, late] = [(width * index) / count, 120 * Math.random() - 60, Math.random()];
    const [top, bottom] = [-80 - late * height, height + 80 + (1 - late) * height * 0.3];
    const spin = `rotate3d(1, ${late}, 0.3, ${500 + 500 * late}deg)`;
    const keyframes = [
      { transform: `translate(${x}px, ${top}px) rotate3d(1, ${late}, 0.3, 0deg)` },
      { transform: `translate(${x + drift}px, ${bottom}px) ${spin}` },
    ];
    const chip = make("i", { className: "falling" }, chipFace("", index));
    void fly(felt, chip, SHOWER_MS, keyframes, { easing: "cubic-bezier(0.4, 0.1, 0.8, 0.7)" });
  }
}

/**
 * @param {Felt} felt
 * @param {HTMLElement} piece
 * @param {number} usualMs
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} [options]
 */
async function fly(felt, piece, usualMs, keyframes, options) {
  find(".sparks", felt.root).append(piece);
  await felt.motion.animate(piece, keyframes, usualMs, { fill: "forwards", ...options });
  piece.remove();
}
