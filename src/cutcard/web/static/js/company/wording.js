// What a shared table says to the player, besides what the dealer says of the cards.

/** @import { Saying } from "../felt/parts/notice.js" */
import * as drawing from "../play/drawing.js";
import { hasBetIn, isOwnTurn } from "../play/own-part.js";
import * as pending from "../play/pending-bets.js";
import * as showing from "./showing.js";
import * as state from "./state.js";

export const TOO_LATE = {
  bets: "The cards were dealt before your bet was in. It cost nothing, and you sit this round out.",
  change: "Too late to change: your bet stands.",
  laterBet: "Bets closed before those chips were placed. They are still yours.",
  move: "Play had moved on, so that press did not count.",
  shoe: "A new shoe has just started, so your bet was not made. Press Ready again.",
  decision: "Your time ran out, so the dealer went on.",
};

const CLOSED = { text: "This table has closed", detail: "The lobby can open another." };
const PAUSED = { text: "The house has paused this table", detail: "The clocks are stopped." };
const FULL = { text: "Every seat is taken", detail: "You can watch until one is free." };
const SIT = { text: "Take a seat", detail: "Or just watch." };
const BET = { text: "Place your bets", detail: "Pick a chip, then tap your seat." };
const SEND = { text: "Press Ready to bet" };
const SEND_SOON = { ...SEND, detail: "These chips are bet when the clock runs out." };
const SENT = { text: "Your bet is in", detail: "Waiting for the others. You can still change it." };
const UNPLACED = { text: "Press Place bet, or Undo", detail: "These chips are not bet yet." };
/** @type {Saying} */
const UNPLACED_IN_TURN = {
  text: "Your turn",
  detail: "First press Place bet, or Undo.",
  tone: "turn",
};

/** @returns {Saying | undefined} Nothing that would cover a round, or its result. */
export function prompt() {
  const [{ table }, me, round] = [state, state.me(), drawing.openRound()];
  if (table?.phase === "paused" && showing.isIdle()) return PAUSED;
  if (round && pending.bets.length) return isOwnTurn(round) ? UNPLACED_IN_TURN : UNPLACED;
  if (!table || drawing.shown || !showing.isIdle()) return;
  if (table.phase === "closed") return CLOSED;
  if (!me) return state.hasFreeSeat() ? SIT : FULL;
  if (me.bets.length) return SENT;
  if (!pending.bets.length) return BET;
  return table.bets_close_at ? SEND_SOON : SEND;
}

/** For the dock, while it has no buttons for the player. */
export function role() {
  const [{ table, round }, me] = [state, state.me()];
  if (!table) return "";
  if (table.phase === "closed") return "This table has closed.";
  if (table.phase === "paused") return "The house has paused this table.";
  if (table.closing) return "This table closes after this round.";
  if (me?.leaving) return "You leave when this round ends.";
  if (!me) return `You are watching.${state.hasFreeSeat() ? " Take a seat to play." : ""}`;
  if (round && !round.finished && !hasBetIn(round)) return "You can bet when this round ends.";
  return round?.offers.length && drawing.openRound() ? "You can still bet on a lit spot." : "";
}
