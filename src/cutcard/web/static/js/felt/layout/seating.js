// Where each hand lies. All of it is arithmetic, in pixels from the felt's top left corner.

/** @import { Fan } from "./fan.js" */
import { CARD_HEIGHT, fanOut, SMALLEST_FULL_CARD } from "./fan.js";

const GAP = 3;
/** A hand of a split that has more cards than this gets no more width for them. */
const MOST_ABREAST = 5;
/** A hand in play that would be smaller than this share of full size is brought forward. */
const TOO_SMALL = 0.72;
/** Card widths: one that is easily read, and the narrowest that can be read at all. */
const [EASILY_READ, BARELY_READ] = [26, 16];
/** How much larger one seat's cards may be than another's. */
const MOST_UNEVEN = 1.3;
/** Weighs lying a whole seat away from the spot against the logarithm of the cards' size. */
const DRIFT_COST = 1.6;

/**
 * @typedef {{ left: number, right: number }} Span
 * @typedef {Span & { top: number, bottom: number }} Box
 * @typedef {{ seat: number, hand: number }} Index Into the seats given, and into that one's hands.
 *
 * @typedef {object} Seat
 * @property {number} x Its spot's middle.
 * @property {number} pitch Its share of the rail.
 * @property {boolean} comesFirst Whether its cards stay large when its neighbours' cannot.
 * @property {number[]} hands The cards in each.
 *
 * @typedef {object} Room
 * @property {Box} bounds
 * @property {Box[]} above What hands must stay below.
 * @property {Box[]} below What they must stay above: the spots.
 * @property {Box} stage Where the hand in play goes if its own place is too small.
 * @property {number} largest The width of a full-size card.
 * @property {number} overhang How far a hand's tag hangs below its cards.
 *
 * @typedef {object} Position
 * @property {number} x The fan's middle.
 * @property {number} top
 * @property {Fan} fan
 * @property {number} tagRoom
 * @property {boolean} [isStaged]
 */

/**
 * @param {Room} room
 * @param {Seat[]} seats Those with cards.
 * @param {Index} [inPlay]
 * @returns {Position[][]} By seat and hand.
 */
export function seatHands(room, seats, inPlay) {
  const usual = placeSeats(room, seats);
  const seat = inPlay && seats[inPlay.seat];
  const own = inPlay && usual[inPlay.seat]?.[inPlay.hand];
  if (!seat || !own || own.fan.card >= TOO_SMALL * room.largest) return usual;

  const stage = stageFor(room);
  const staged = placeHand(room, stage, seat.hands[inPlay.hand] ?? 0, seat.x);
  if (staged.fan.card <= own.fan.card) return usual;
  const positions = placeSeats({ ...room, above: [...room.above, stage] }, seats);
  // It is not worth shrinking the others much for a hand that is plain enough where it lies.
  const others = smallestIn(positions);
  const isHarmful = others < TOO_SMALL * smallestIn(usual) && own.fan.card >= EASILY_READ;
  if (isHarmful || (others < BARELY_READ && own.fan.card >= BARELY_READ)) return usual;
  const spare = Math.min(...positions.flat().map(({ top }) => top)) - stage.bottom;
  staged.top += Math.max(0, spare) / 2;
  positions[inPlay.seat]?.splice(inPlay.hand, 1, { ...staged, isStaged: true });
  return positions;
}

/** @param {Position[][]} positions */
function smallestIn(positions) {
  return Math.min(...positions.flat().map(({ fan }) => fan.card));
}

/**
 * A seat with room to spare does not dwarf its neighbours.
 *
 * @param {Room} room
 * @param {Seat[]} seats
 */
function placeSeats(room, seats) {
  const free = seats.map((seat) => placeSeat(room, seat, seats));
  const sizes = free.map((hands) => Math.max(...hands.map(({ fan }) => fan.card)));
  const largest = Math.min(
    room.largest,
    Math.max(SMALLEST_FULL_CARD, MOST_UNEVEN * Math.min(...sizes)),
  );
  if (sizes.every((size) => size <= largest)) return free;
  return seats.map((seat) => placeSeat(seat.comesFirst ? room : { ...room, largest }, seat, seats));
}

/**
 * The stage takes no more than its share of the height between it and the spots.
 *
 * @param {Room} room
 */
function stageFor({ stage, below, largest, overhang }) {
  const floor = Math.max(...below.map((box) => box.top));
  const height = Math.min(largest * CARD_HEIGHT + overhang + GAP, 0.42 * (floor - stage.top));
  return { ...stage, bottom: stage.top + height };
}

/**
 * A seat may spread over empty neighbours, and lay its hands side by side or one above another:
 * whichever keeps its cards large and near their spot.
 *
 * @param {Room} room
 * @param {Seat} seat
 * @param {Seat[]} seats
 */
function placeSeat(room, seat, seats) {
  const [{ bounds }, { pitch }] = [room, seat];
  const borders = seats.map(
    ({ x, pitch: theirs }) => seat.x + ((x - seat.x) * pitch) / (pitch + theirs),
  );
  const left = Math.max(bounds.left, ...borders.filter((x) => x < seat.x));
  const right = Math.min(bounds.right, ...borders.filter((x) => x > seat.x));
  const choices = [0.5, 1, 1.5, 2.5, 5].flatMap((reach) => {
    const span = {
      left: Math.max(left, seat.x - reach * pitch),
      right: Math.min(right, seat.x + reach * pitch),
    };
    const box = between(room, span);
    const columns = new Set([seat.hands.length, Math.ceil(seat.hands.length / 2), 1]);
    return [...columns].map((each) => placeInGrid(room, box, seat, each));
  });
  /** @param {Position[]} choice */
  const worth = (choice) => {
    const size = sum(choice.map(({ fan }) => Math.log(fan.card))) / choice.length;
    const drift = Math.abs(sum(choice.map(({ x }) => x)) / choice.length - seat.x) / pitch;
    return size - DRIFT_COST * drift ** 2;
  };
  return choices.reduce((best, each) => (worth(each) > worth(best) + 0.03 ? each : best));
}

/**
 * @param {Room} room
 * @param {Span} span
 * @returns {Box} All the height that is free across it.
 */
function between({ bounds, above, below }, span) {
  /** @param {Box} box */
  const crosses = (box) => box.left < span.right - GAP && box.right > span.left + GAP;
  return {
    ...span,
    top: Math.max(bounds.top, ...above.filter(crosses).map((box) => box.bottom)),
    bottom: Math.min(bounds.bottom, ...below.filter(crosses).map((box) => box.top)),
  };
}

/**
 * The first hand is on the dealer's left, which is our right, and nearest the dealer.
 *
 * @param {Room} room
 * @param {Box} box
 * @param {Seat} seat
 * @param {number} columns
 */
function placeInGrid(room, box, { x, hands }, columns) {
  const rows = Math.ceil(hands.length / columns);
  const widths = columnWidths(room, box.right - box.left, hands, columns);
  const tallest = rows === 1 ? Infinity : CARD_HEIGHT * room.largest + room.overhang + GAP;
  const height = Math.min((box.bottom - box.top) / rows, tallest);
  const start = clamp(x + sum(widths) / 2, box.left + sum(widths), box.right);
  const cells = hands.map((_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const bottom = box.bottom - (rows - 1 - row) * height;
    const right = start - sum(widths.slice(0, column));
    return { left: right - (widths[column] ?? 0), right, top: bottom - height, bottom };
  });
  const placed = cells.map((cell, index) =>
    placeHand(room, cell, hands[index] ?? 0, columns === 1 ? x : (cell.left + cell.right) / 2),
  );
  // Rows that do not fill their cells close up towards the spot.
  let floor = box.bottom;
  for (let first = (rows - 1) * columns; first >= 0; first -= columns) {
    const row = placed.slice(first, first + columns);
    for (const each of row) each.top = floor - GAP - room.overhang - each.fan.height;
    floor = Math.min(...row.map((each) => each.top));
  }
  return placed;
}

/**
 * A column with a longer hand in it gets more of the width.
 *
 * @param {Room} room
 * @param {number} width
 * @param {number[]} hands
 * @param {number} columns
 */
function columnWidths({ largest }, width, hands, columns) {
  if (columns === 1) return [width];
  const wanted = Array.from({ length: columns }, (_, column) => {
    const cards = Math.max(2, ...hands.filter((_, index) => index % columns === column));
    return largest * (1 + Math.min(cards, MOST_ABREAST) / 3);
  });
  return wanted.map((each) => each * Math.min(1, width / sum(wanted)));
}

/**
 * At the foot of a box, as near to `x` as it allows.
 *
 * @param {Room} room
 * @param {Box} box
 * @param {number} cards
 * @param {number} x
 * @returns {Position}
 */
function placeHand({ largest, overhang }, box, cards, x) {
  const margin = Math.min(GAP, 0.04 * (box.right - box.left));
  const [left, right] = [box.left + margin, box.right - margin];
  const height = Math.max(1, box.bottom - box.top - overhang - GAP);
  const space = { width: Math.max(1, right - left), height };
  // A lone card is about to get a second, and should not shrink when it does.
  const { card } = fanOut(Math.max(2, cards), space, { largest });
  const fan = fanOut(cards, space, { largest: cards < 2 ? card : largest });
  const middle = clamp(x, left + fan.width / 2, right - fan.width / 2);
  const tagRoom = 2 * Math.min(middle - box.left, box.right - middle) - 2;
  return { x: middle, top: box.bottom - GAP - overhang - fan.height, fan, tagRoom };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}
