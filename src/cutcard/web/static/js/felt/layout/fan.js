// How a hand's cards are fanned so that every rank shows. Steps are in card widths.

export const CARD_HEIGHT = 1.4;
/** Below this many pixels a card shows its plain face: see cards.css. */
export const SMALLEST_FULL_CARD = 44;
const FULL = { step: 0.29, rowStep: 0.56 };
const PLAIN = { step: 0.5, rowStep: 0.56 };
/** A further row has to make the cards this much larger to be worth it. */
const ROW_GAIN = 1.15;
/** A row holds this many cards before another is started. */
const SHORTEST_FULL_ROW = 4;

/**
 * @typedef {object} Fan
 * @property {number} card The width of a card, in pixels.
 * @property {number} perRow
 * @property {number} step
 * @property {number} rowStep
 * @property {number} width
 * @property {number} height
 *
 * @typedef {object} Style
 * @property {number} largest The widest that a card may be.
 * @property {number} [widestStep]
 * @property {number} [mostRows]
 */

/**
 * The largest fan of so many cards that fits a room.
 *
 * @param {number} cards
 * @param {{ width: number, height: number }} room
 * @param {Style} style
 * @returns {Fan}
 */
export function fanOut(cards, room, { largest, widestStep = 0.42, mostRows = 4 }) {
  /** @param {number} rows */
  const inRows = (rows) => {
    const perRow = Math.max(1, Math.ceil(cards / rows));
    /** @param {typeof FULL} face */
    const cardFor = ({ step, rowStep }) =>
      Math.min(
        largest,
        room.width / (1 + (perRow - 1) * step),
        room.height / (CARD_HEIGHT + (rows - 1) * rowStep),
      );
    const face = cardFor(FULL) >= SMALLEST_FULL_CARD ? FULL : PLAIN;
    const card = face === FULL ? cardFor(FULL) : Math.min(cardFor(PLAIN), SMALLEST_FULL_CARD - 1);
    const filling = (room.width / card - 1) / Math.max(1, perRow - 1);
    const step = Math.max(face.step, Math.min(widestStep, filling));
    const width = card * (1 + (perRow - 1) * step);
    const height = card * (CARD_HEIGHT + (Math.ceil(cards / perRow) - 1) * face.rowStep);
    return { card, perRow, step, rowStep: face.rowStep, width, height };
  };
  let best = inRows(1);
  for (let rows = 2; rows <= Math.min(mostRows, Math.ceil(cards / SHORTEST_FULL_ROW)); rows++) {
    const fan = inRows(rows);
    if (fan.card > best.card * ROW_GAIN) best = fan;
  }
  return best;
}
