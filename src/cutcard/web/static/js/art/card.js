import { make } from "../shared/dom.js";
import { shape, svg } from "./svg.js";

const HALF_TURN = "rotate(180 50 70)";

const RANK_STROKE = {
  fill: "none",
  stroke: "currentColor",
  "stroke-width": 4,
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
};

/** @type {Record<string, string>} */
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

const RANKS = "A23456789TJQK";
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");

/**
 * The heights of the pips in the two outer columns and in the middle one.
 *
 * @type {Record<string, { outer: number[], middle: number[], scale: number }>}
 */
const PIPS = {
  2: { outer: [], middle: [32, 108], scale: 1.3 },
  3: { outer: [], middle: [28, 70, 112], scale: 1.3 },
  4: { outer: [30, 110], middle: [], scale: 0.92 },
  5: { outer: [30, 110], middle: [70], scale: 0.92 },
  6: { outer: [26, 70, 114], middle: [], scale: 0.92 },
  7: { outer: [24, 70, 116], middle: [47], scale: 0.92 },
  8: { outer: [24, 70, 116], middle: [47, 93], scale: 0.92 },
  9: { outer: [21, 52, 88, 119], middle: [70], scale: 0.9 },
  T: { outer: [20, 56, 84, 120], middle: [38, 102], scale: 0.9 },
};

/**
 * What each court figure holds.
 *
 * @type {Record<string, Record<string, string>>}
 */
const PROPS = {
  J: { s: "halberd", h: "halberd", d: "pennant", c: "pennant" },
  Q: { s: "tulip", h: "rose", d: "tulip", c: "rose" },
  K: { s: "sword", h: "sword", d: "sceptre", c: "sceptre" },
};

/**
 * @param {string} code Rank and suit, such as "Qh".
 * @returns {string} The spoken name, such as "queen of hearts".
 * @throws {RangeError} If the code names no card.
 */
export function cardName(code) {
  const rank = RANK_NAMES[RANKS.indexOf(code.charAt(0))];
  const suit = SUIT_NAMES[code.charAt(1)];
  if (code.length !== 2 || !rank || !suit) throw new RangeError(`Unknown card: ${code}`);
  return `${rank} of ${suit}`;
}

/** @param {string} code */
export function cardFace(code) {
  const [rank = "", suit = ""] = code;
  const marks = [...centre(rank, suit), ...doubleHeaded(index(rank, suit))];
  const full = svg("g", { class: "full-face" }, ...marks);
  const ink = svg("g", { class: `art-${suit}`, fill: "currentColor" }, full, plainFace(rank, suit));
  return picture(cardName(code), shape("paper"), ink);
}

export function cardBack() {
  return picture("face-down card", shape("back"));
}

/** @param {string | null} code Null for a card that is face down. */
export function makeCard(code) {
  return showFace(make("div", { className: "card" }), code);
}

/**
 * @param {HTMLElement} card
 * @param {string | null} code
 */
export function showFace(card, code) {
  card.replaceChildren(code ? cardFace(code) : cardBack());
  card.dataset.card = code ?? "";
  return card;
}

/**
 * @param {string} name
 * @param {...SVGElement} layers
 */
function picture(name, ...layers) {
  return svg("svg", { viewBox: "0 0 100 140", role: "img", "aria-label": name }, ...layers);
}

/**
 * The suit appears twice, so a card is readable from its left edge or its top edge alone.
 *
 * @param {string} rank
 * @param {string} suit
 */
function index(rank, suit) {
  const glyph = shape(`rank-${rank}`, { x: 14.5, y: 7.5, ...RANK_STROKE });
  return svg("g", {}, glyph, pip(suit, 14.5, 42.5, 0.95), pip(suit, 85.5, 15.5, 0.68));
}

/**
 * For a card too small for pips: an index twice the size.
 *
 * @param {string} rank
 * @param {string} suit
 */
function plainFace(rank, suit) {
  return svg(
    "g",
    { class: "plain-face" },
    shape(`rank-${rank}`, { transform: "translate(27 11) scale(1.9)", ...RANK_STROKE }),
    shape(`suit-${suit}`, { transform: "translate(27 78) scale(1.7)" }),
    shape(`suit-${suit}`, { transform: "translate(72 108) scale(2.1)" }),
  );
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function centre(rank, suit) {
  const prop = PROPS[rank]?.[suit];
  if (prop) return court(rank, prop);
  const pips = PIPS[rank];
  if (!pips) return [suit === "s" ? shape("ace") : pip(suit, 50, 70, 2.4)];
  return [
    shape("pip-panel"),
    ...pips.outer.flatMap((y) => [pip(suit, 39.8, y, pips.scale), pip(suit, 60.2, y, pips.scale)]),
    ...pips.middle.map((y) => pip(suit, 50, y, pips.scale)),
  ];
}

/**
 * @param {string} rank
 * @param {string} prop
 */
function court(rank, prop) {
  const outline = {
    stroke: "#1b2140",
    "stroke-width": 0.6,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  const figure = svg(
    "g",
    { transform: "translate(50)" },
    shape(`court-${rank}`),
    shape(prop, { x: 32 }),
    shape("hand"),
  );
  return [shape("panel"), svg("g", outline, ...doubleHeaded(figure), shape("belt", { x: 50 }))];
}

/**
 * A suit mark, upside down if it is on the lower half of the card.
 *
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(suit, x, y, scale) {
  return shape(`suit-${suit}`, {
    transform: `translate(${x} ${y}) scale(${y > 70 ? -scale : scale})`,
  });
}

/**
 * @param {SVGElement} half
 * @returns {SVGElement[]} The element and a copy of it turned about the card's centre.
 */
function doubleHeaded(half) {
  return [half, svg("g", { transform: HALF_TURN }, half.cloneNode(true))];
}
