// Keeps the felt in step with a round. It is the one way that live play is drawn.

/** @import { Round, Shoe, TableEvent } from "../types.js" */
import { paint } from "../felt/events/painters.js";
import { sumUp } from "../felt/events/payout.js";
import * as bus from "../table/event-bus.js";
import { felt, game } from "../table/table.js";
import { ownOf } from "./own-part.js";
import { reload } from "./refusals.js";
import * as wallet from "./wallet.js";

const SHUFFLE_MS = 700;
const CUT_CARD_OUT = { text: "The cut card is out", detail: "The next round starts a new shoe." };
const NEW_SHOE = { text: "A new shoe" };

/** @type {Round | null} The round on the felt, which may be over. */
export let shown = null;
/** What the house has taken for that round, known before its cards are drawn. */
export let staked = 0;

export function openRound() {
  return shown?.finished === false ? shown : null;
}

/** @param {Round} round Those of its events that are not on the felt yet are painted. */
export async function draw(round) {
  // The house can take a cut card away, or put it back, under the same version of the rules.
  const pageHasCutCard = game.table.penetration > 0;
  const isOtherShuffle = !round.finished && hasCutCard(round.shoe) !== pageHasCutCard;
  if (round.game_version !== game.version || isOtherShuffle) await reload();
  const drawn = shown?.id === round.id ? shown.events.length : 0;
  const toCome = round.events.slice(drawn);
  const movesChip = moneyIn(round, toCome).some((event) => event.golden_chip);
  const isNewShoe = drawn === 0 && hasCutCard(round.shoe) && round.shoe.rounds_before === 0;
  if (isNewShoe) await bringNewShoe(round.shoe);
  staked = round.staked;
  wallet.show(round.balance, paidBy(round, toCome));
  if (drawn === 0) clear();
  bus.emit("accepted", round);
  for (let event = toCome.shift(); event; event = toCome.shift()) {
    await paint(felt, event);
    wallet.show(wallet.balance, paidBy(round, toCome));
  }
  shown = round;
  felt.showShoe(round.shoe);
  if (round.finished) {
    sumUp(felt, round);
    bus.emit("shown", round);
  }
  if (movesChip) await wallet.countGoldenChips();
}

/** Between rounds, clears away the notice and the last round. */
export function sweep() {
  if (openRound()) return;
  felt.notice.clear();
  if (!shown) return;
  const { shoe } = shown;
  shown = null;
  staked = 0;
  clear();
  if (hasCutCard(shoe) && shoe.server_seed) felt.notice.say(CUT_CARD_OUT);
}

function clear() {
  felt.clear();
  bus.emit("cleared", null);
}

/**
 * @param {Round} round
 * @param {TableEvent[]} events
 */
function moneyIn(round, events) {
  const money = events.filter((event) => event.type === "staked" || event.type === "settled");
  return ownOf(round, money);
}

/**
 * @param {Round} round
 * @param {TableEvent[]} events Until they are drawn, the balance must not give them away.
 */
function paidBy(round, events) {
  const returns = moneyIn(round, events).map((each) => ("returned" in each ? each.returned : 0));
  return returns.reduce((sum, each) => sum + each, 0);
}

/** @param {Shoe} shoe One without is shuffled every round, which is not news. */
function hasCutCard(shoe) {
  return shoe.cut_card > 0;
}

/** @param {Shoe} shoe */
async function bringNewShoe(shoe) {
  felt.notice.say(NEW_SHOE);
  felt.showShoe({ ...shoe, cards_dealt: 0 });
  felt.play("shuffle");
  await felt.motion.pause(SHUFFLE_MS);
  felt.notice.clear();
}
