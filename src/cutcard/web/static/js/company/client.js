// A shared table: the player's bets wait for the others', and their moves race the clock.

/** @import { Pledge } from "../fairness/seeds.js" */
/** @import { Client } from "../play/controller.js" */
/** @import { Move } from "../play/moves.js" */
/** @import { Bet, Place, Round } from "../types.js" */
import { mention } from "../api/command-notice.js";
import * as commands from "../api/commands.js";
import { noteDeal, pledgeAgainst } from "../fairness/seeds.js";
import { samePlace } from "../felt/parts/spot.js";
import { sendPendingBets } from "../play/controller.js";
import * as dock from "../play/dock.js";
import { sendMove } from "../play/moves.js";
import { hasBetIn, ownOf } from "../play/own-part.js";
import * as pending from "../play/pending-bets.js";
import { attempt, explain } from "../play/refusals.js";
import * as wallet from "../play/wallet.js";
import * as bus from "../table/event-bus.js";
import { game } from "../table/table.js";
import * as clocks from "./clocks.js";
import * as following from "./following.js";
import * as showing from "./showing.js";
import * as state from "./state.js";
import { prompt, TOO_LATE } from "./wording.js";

/** Time for a request to reach the house before the betting clock runs out. */
const LAST_MOMENT_MS = 1500;
/** The clock, the hole card or another window came first. */
const OVERTAKEN = ["stale-step", "not-your-turn", "round-open", "round-over", "bet-too-late"];

/** @type {Pledge | undefined} Sent with the bets that are down. */
let pledged;
/** @type {readonly Bet[] | undefined} */
let sentByClock;
let hadBetsDown = false;
/** Whether a move of the player's is on its way to the house. */
export let isMoving = false;

/** @type {Client} */
export const sharedClient = {
  resume,
  deal,
  act,
  openRound,
  takesBetOn,
  betsDown,
  takeBack,
  prompt,
};

bus.on("dealt", (round) => {
  if (pledged && hasBetIn(round)) noteDeal(round, pledged);
  pledged = undefined;
});
bus.on("closed", (chips) => {
  const { round } = state;
  const made = round ? ownOf(round, round.bets) : [];
  if (chips.every((chip) => made.some((bet) => samePlace(bet, chip)))) return;
  mention(made.length ? TOO_LATE.laterBet : TOO_LATE.bets);
});
bus.on("changed", () => {
  const haveGone = hadBetsDown && !betsDown().length;
  hadBetsDown = betsDown().length > 0;
  if (!haveGone || (state.round?.finished === false && hasBetIn(state.round))) return;
  if (showing.isIdle()) pledged = undefined; // Another device may send its own seed next.
  following.refresh().then(sayIfRefused, explain);
});

/** As in a casino, chips that are on the spot when betting closes are a bet. */
export function betIfClosing() {
  const hasChips = pending.bets.length > 0 && pending.bets !== sentByClock && !openRound();
  if (!hasChips || dock.isBusy() || clocks.msToBet() > LAST_MOMENT_MS) return;
  sentByClock = pending.bets;
  void sendPendingBets();
}

async function resume() {
  await commands.resume();
  await following.refresh();
  await following.start();
  bus.emit("resumed", null);
}

/** @param {readonly Bet[]} bets */
function deal(bets) {
  async function send() {
    const pledge = (pledged = await pledgeAgainst(state.table?.next_commitment ?? "", true));
    const seeds = { client_seed: pledge.seed, commitment: pledge.commitment };
    const body = { bets, game_version: game.version, ...seeds };
    sayIfRefused(following.noteReply(await commands.send("bet", `${state.ROUTE}/bets`, body)));
    // The last bet to come in closes the betting, and the stream brings the cards.
    await state.until(() => (state.round?.id ?? null) === state.table?.last_round);
  }
  return attempt("bets", send, (code) => catchUp(code, TOO_LATE.bets));
}

async function takeBack() {
  const bets = betsDown();
  if (!bets.length) return true;
  if (clocks.msToBet() < LAST_MOMENT_MS) {
    mention(TOO_LATE.change);
    return false;
  }
  async function send() {
    following.noteReply(await commands.send("change", `${state.ROUTE}/bets`, { bets: [] }));
    pending.change(bets);
  }
  return attempt("bets", send, (code) => catchUp(code, TOO_LATE.change));
}

/** @param {Move} move */
async function act(move) {
  const round = openRound();
  if (!round) return false;
  const send = async () => {
    isMoving = true;
    const after = await sendMove(round, move).finally(() => (isMoving = false));
    if (after.id !== state.round?.id) return; // A reply so late that the next round is dealt.
    showing.show(after);
    await state.until(() => showing.isIdle() || !state.isBehind(showing.drawn ?? round, after));
  };
  const tooLate = move.amount ? TOO_LATE.laterBet : TOO_LATE.move;
  return attempt("move", send, (code) => catchUp(code, tooLate));
}

/**
 * @param {string} code Of a refusal.
 * @param {string} tooLate
 */
async function catchUp(code, tooLate) {
  const { round, last_round } = await following.refresh();
  if (code === "commitment-changed") mention(TOO_LATE.shoe);
  else if (code === "round-open" && round === last_round) mention(TOO_LATE.change);
  else if (OVERTAKEN.includes(code)) mention(tooLate);
  else return false;
  return true;
}

/** @param {{ refused?: string | null }} table */
function sayIfRefused({ refused }) {
  if (refused) mention(`Your bets were left out of the deal: ${refused}.`);
}

/**
 * What the felt has shown to be open, unless the house has closed it since.
 *
 * @returns {Round | null}
 */
function openRound() {
  const { round } = state;
  const seen = showing.drawn?.id === round?.id ? showing.drawn : undefined;
  if (!round || seen?.finished) return null;
  if (!seen) return { ...round, turns: [], legal: [], offers: [] };
  const mayMove = seen.step === round.step && state.isOpen();
  return {
    ...seen,
    legal: mayMove ? seen.legal.filter((each) => round.legal.includes(each)) : [],
    offers: round.offers.filter((offer) => seen.offers.some((each) => samePlace(each, offer))),
  };
}

/** @param {Place} place */
function takesBetOn({ seat }) {
  const seats = state.isOpen() ? (state.me()?.seats ?? []) : [];
  return seat === null ? seats.length > 0 : seats.includes(seat);
}

/** @returns {Bet[]} The table does not name a Golden Chip's grant, and any of its value will do. */
function betsDown() {
  return (state.me()?.bets ?? []).map(({ golden_chip, ...bet }) => {
    const grant = golden_chip && wallet.goldenChips.find(({ value }) => value === bet.amount);
    return grant ? { ...bet, golden_chip: grant.id } : bet;
  });
}
