// Brings the felt up to the table: one round after another, at a pace that keeps up with the others.

/** @import { Round } from "../types.js" */
import * as api from "../api/api.js";
import * as dock from "../play/dock.js";
import * as drawing from "../play/drawing.js";
import { isOwnTurn } from "../play/own-part.js";
import { explain } from "../play/refusals.js";
import * as wallet from "../play/wallet.js";
import * as bus from "../table/event-bus.js";
import { felt } from "../table/table.js";
import * as clocks from "./clocks.js";
import * as state from "./state.js";

/** With less than this left on their clock, the player should not be kept watching cards. */
const PRESSING_MS = 10_000;
/** Long enough for a cheer, and then the result that it covered. */
const RESULT_MS = 4000;

/** @type {Map<string, Round>} By id. Each state repeats the earlier events, so the last will do. */
const queue = new Map();
/** @type {Round | undefined} */
let inHand;
/** @type {Round | undefined} The last that was drawn, though it may have been swept since. */
export let drawn;
let drawnAt = 0;
let catchUps = 0;

bus.on("cleared", showPeople);
bus.on("changed", () => inHand || showCompany());
document.addEventListener("visibilitychange", setPace);

/** @param {Round} round Its `balance` is NaN if it comes from the stream, which has none. */
export function show(round) {
  if (!state.noteRound(round)) return;
  queue.set(round.id, round);
  setPace();
  if (!inHand) void drawQueue();
}

/** @param {Round} round One that is over, and is not to be drawn. */
export function skip(round) {
  state.noteRound((drawn = round));
  felt.showShoe(round.shoe);
}

export function isIdle() {
  return !inHand;
}

/** @param {() => Promise<void>} work What it brings is drawn at once. */
export async function catchUp(work) {
  catchUps++;
  setPace();
  try {
    await work();
    await state.until(isIdle);
  } finally {
    catchUps--;
    setPace();
  }
}

export function setPace() {
  // A hidden tab's timers stall, and so does a felt that has made way for a replay.
  const isUnseen = document.hidden || !felt.root.isConnected;
  const isInstant = catchUps > 0 || isUnseen || queue.size > 1;
  if (felt.motion.instant !== isInstant) felt.motion.instant = isInstant;
  const isBehind = inHand && [...queue.values()].some((each) => isFurther(each, inHand));
  const isPressing = Math.min(clocks.msToBet(), clocks.msToDecide()) < PRESSING_MS;
  felt.motion.hurry = Boolean(inHand && (isBehind || isPressing));
}

/** The last round makes way for the next one's bets, once there has been time to read it. */
export function sweepIfDue() {
  const isRead = !inHand && drawing.shown?.finished && performance.now() - drawnAt > RESULT_MS;
  if (!isRead || !state.table?.players.some(({ bets }) => bets.length)) return;
  drawing.sweep();
  bus.emit("changed", null);
}

async function drawQueue() {
  dock.setDrawing(true);
  for (const [id, round] of queue) {
    queue.delete(id);
    inHand = round;
    await draw(round).catch(explain);
    showCompany();
    if (queue.size) bus.emit("changed", null);
  }
  inHand = undefined;
  dock.setDrawing(false);
  setPace();
  bus.emit("changed", null);
}

/** @param {Round} news */
async function draw(news) {
  const before = drawn?.id === news.id ? drawn : undefined;
  if (before?.finished || (before && state.isBehind(news, before))) return;
  const round = (inHand = await withBalance(news, before));
  setPace();
  if (isFurther(round, before)) felt.showClocks([]);
  if (!before) bus.emit("dealt", round);
  await drawing.draw(round);
  [drawn, drawnAt] = [round, performance.now()];
  felt.showWaiting(round.turns ?? []);
  if (round.finished) return;
  if (!isOwnTurn(round)) bus.emit("passed", round);
  else if (!before || !isOwnTurn(before) || before.step !== round.step) bus.emit("waiting", round);
}

/**
 * Only a reply has a balance that agrees with its events, so one is asked for if money has moved.
 *
 * @param {Round} round
 * @param {Round} [before]
 * @returns {Promise<Round>}
 */
async function withBalance(round, before) {
  if (!Number.isNaN(round.balance)) return round;
  const { staked = 0, returned = 0 } = before ?? {};
  if (round.staked === staked && round.returned === returned) {
    return { ...round, balance: wallet.balance };
  }
  const reply = await api.get(`rounds/${round.id}`);
  if (state.round && state.isBehind(state.round, reply)) state.noteRound(reply);
  return reply;
}

/**
 * @param {Round} round
 * @param {Round} [other]
 */
function isFurther(round, other) {
  return round.id !== other?.id || round.events.length > other.events.length;
}

/** Not while cards are moving, when a clock or an empty seat would tell how they land. */
function showCompany() {
  if (queue.size) return;
  showPeople();
  felt.showClocks(clocks.running());
}

function showPeople() {
  if (state.table) felt.showPeople(state.table, state.you);
}
