import { shape, svg } from "./svg.js";

/** In rising order of value. */
const TONES = /** @type {const} */ ([
  { clay: "#f3f0e6", spots: "#1f5fc4", ink: "#173f86" },
  { clay: "#dc2433", spots: "#fffdf7", ink: "#a5121f" },
  { clay: "#17a254", spots: "#fffdf7", ink: "#0a5c2e" },
  { clay: "#1d1f27", spots: "#fffdf7", ink: "#14161c" },
  { clay: "#8a45d6", spots: "#fffdf7", ink: "#52218c" },
  { clay: "#f78a1b", spots: "#fffdf7", ink: "#853a00" },
  { clay: "#6cc6f2", spots: "#14346e", ink: "#14346e" },
]);
const GOLD = { clay: "#e9b019", spots: "#fff1b8", ink: "#6b4700" };

/** The tone of a Golden Chip. */
export const GOLDEN = -1;
/** How far a chip lifts the next, in hundredths of its width. */
const THICKNESS = 9;

/** The diameter of the part of the inlay that the label may cover. */
const INLAY = 62;
/** The height of a digit, in ems. */
const DIGIT_HEIGHT = 0.72;

/**
 * @param {string} label Up to six characters, such as "25" or "1,250". If empty, a spade.
 * @param {number} tone A whole number from 0. The colours repeat after seven.
 */
export function chipFace(label, tone) {
  return face(label, coloursOf(tone));
}

/**
 * Chips as they lie on the table, seen from a player's chair.
 *
 * @param {{ label: string, tone: number }[]} chips From the bottom up.
 */
export function chipStack(chips) {
  const sunk = chips.length / 3 - 0.7;
  const layers = chips.map(({ label, tone }, height) => {
    const { clay, spots, ink } = coloursOf(tone);
    const top = svg("g", { transform: "translate(0 10) scale(1 0.8)" }, shape("chip"));
    if (height === chips.length - 1) top.append(inlay(label, ink));
    // No hand stacks chips dead straight.
    const place = `translate(${((height * 7) % 5) - 2} ${THICKNESS * (sunk - height)})`;
    return svg("g", { transform: place, fill: clay, color: spots }, shape("chip-edge"), top);
  });
  const shadow = svg("ellipse", {
    cx: 52,
    cy: 63 + THICKNESS * sunk,
    rx: 52,
    ry: 41,
    opacity: 0.35,
  });
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, shadow, ...layers);
}

/** @param {number} tone */
function coloursOf(tone) {
  return tone === GOLDEN ? GOLD : (TONES[tone % TONES.length] ?? TONES[0]);
}

/** @param {string} label */
export function goldenChipFace(label) {
  const chip = face(label, GOLD);
  const rim = { cx: 50, cy: 50, r: 33, fill: "#f5c5421f", stroke: GOLD.ink, "stroke-width": 1.5 };
  chip.append(svg("circle", rim));
  return chip;
}

/**
 * @param {string} label
 * @param {{ clay: string, spots: string, ink: string }} colours
 */
function face(label, { clay, spots, ink }) {
  const chip = shape("chip", { fill: clay, color: spots });
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, chip, inlay(label, ink));
}

/**
 * @param {string} label
 * @param {string} ink
 */
function inlay(label, ink) {
  if (label) return lettering(label, ink);
  return shape("suit-s", { transform: "translate(50 49) scale(1.8)", fill: ink });
}

/**
 * The largest text whose corners stay on the inlay. Its width is estimated and then enforced,
 * because fonts differ between devices and a detached element cannot be measured.
 *
 * @param {string} label
 * @param {string} ink
 */
function lettering(label, ink) {
  // Long labels are condensed, which keeps them taller.
  const advance = label.length > 2 ? 0.46 : 0.52;
  const ems = [...label].reduce((sum, char) => sum + advance * relativeWidth(char), 0);
  const size = Math.min(54, INLAY / Math.hypot(ems, DIGIT_HEIGHT));
  const text = svg("text", {
    x: 50 - (size * ems) / 2,
    y: 50 + (size * DIGIT_HEIGHT) / 2,
    fill: ink,
    "font-size": size,
    "font-weight": 700,
    textLength: size * ems,
    lengthAdjust: "spacingAndGlyphs",
  });
  text.textContent = label;
  return text;
}

/**
 * @param {string} char
 * @returns {number} Roughly how wide the character is, compared with a digit.
 */
function relativeWidth(char) {
  if (".,".includes(char)) return 0.5;
  return /[A-Z]/.test(char) ? 1.3 : 1;
}
