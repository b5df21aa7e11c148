import { svg } from "./svg.js";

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
 * @param {string} label A figure of up to six characters, such as "25" or "1,250".
 * @param {number} tone `GOLDEN`, or a whole number from 0. The colours repeat after seven.
 */
export function chipFace(label, tone) {
  const { clay, spots, ink } = coloursOf(tone);
  const rim = `<circle cx="50" cy="50" r="33" fill="#f5c5421f" stroke="${ink}" stroke-width="1.5" />`;
  return svg(`<svg viewBox="0 0 100 100" aria-hidden="true">
    <use href="#art-chip" fill="${clay}" color="${spots}" />
    ${inlay(label, ink)}${tone === GOLDEN ? rim : ""}
  </svg>`);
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
    const top = height === chips.length - 1 ? inlay(label, ink) : "";
    // No hand stacks chips dead straight.
    const place = `translate(${((height * 7) % 5) - 2} ${THICKNESS * (sunk - height)})`;
    return `<g transform="${place}" fill="${clay}" color="${spots}">
      <use href="#art-chip-edge" />
      <g transform="translate(0 10) scale(1 0.8)"><use href="#art-chip" />${top}</g>
    </g>`;
  });
  const shadow = `<ellipse cx="52" cy="${63 + THICKNESS * sunk}" rx="52" ry="41" opacity="0.35" />`;
  return svg(`<svg viewBox="0 0 100 100" aria-hidden="true">${shadow}${layers.join("")}</svg>`);
}

/** @param {number} place From 1, in a pile of the buttons that mark free stakes. */
export function freeButton(place) {
  const [word, count] = place > 1 ? [46, `<text y="80" font-size="38">×${place}</text>`] : [61, ""];
  return svg(`<svg viewBox="0 0 100 100" aria-hidden="true">
    <circle cx="50" cy="55" r="48" fill="${GOLD.ink}" />
    <circle cx="50" cy="49" r="47" fill="#ffd75e" stroke="${GOLD.spots}" stroke-width="3" />
    <circle cx="50" cy="49" r="41" fill="none" stroke="${GOLD.clay}" stroke-width="2" />
    <g transform="translate(50)" fill="#3d2800" font-weight="700" text-anchor="middle">
      <text y="${word}" font-size="33" textLength="66" lengthAdjust="spacingAndGlyphs">FREE</text>${count}
    </g>
  </svg>`);
}

/** @param {number} tone */
function coloursOf(tone) {
  return tone === GOLDEN ? GOLD : (TONES[tone % TONES.length] ?? TONES[0]);
}

/**
 * The largest text whose corners stay on the inlay. Its width is estimated and then enforced,
 * because fonts differ between devices and a detached element cannot be measured.
 *
 * @param {string} label If empty, a spade.
 * @param {string} ink
 */
function inlay(label, ink) {
  if (!label)
    return `<use href="#art-suit-s" transform="translate(50 49) scale(1.8)" fill="${ink}" />`;
  // Long labels are condensed, which keeps them taller.
  const advance = label.length > 2 ? 0.46 : 0.52;
  const ems = [...label].reduce((sum, char) => sum + advance * relativeWidth(char), 0);
  const size = Math.min(54, INLAY / Math.hypot(ems, DIGIT_HEIGHT));
  const [x, y] = [50 - (size * ems) / 2, 50 + (size * DIGIT_HEIGHT) / 2];
  return `<text x="${x}" y="${y}" fill="${ink}" font-size="${size}" font-weight="700"
    textLength="${size * ems}" lengthAdjust="spacingAndGlyphs">${label}</text>`;
}

/**
 * @param {string} char
 * @returns {number} Roughly how wide the character is, compared with a digit.
 */
function relativeWidth(char) {
  if (".,".includes(char)) return 0.5;
  return /[A-Z]/.test(char) ? 1.3 : 1;
}
