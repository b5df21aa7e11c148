/** @import { Events, TableEvent } from "../types.js" */
/** @import { Felt } from "./felt.js" */
import { makeCard } from "./hand.js";
import { verdictOn } from "./results.js";

const CARD_MS = 300;
const BEAT_MS = 420;
const CHIPS_MS = 340;
const RARE_ROUND_MS = 1500;

/** @type {{ [Type in keyof Events]: (felt: Felt, event: TableEvent<Type>) => Promise<void> | void }} */
const painters = {
  staked(felt, bet) {
    if (bet.golden_chip) felt.spot(bet).showGoldenChip(bet.golden_chip);
    else felt.spot(bet).add(bet.amount);
  },

  async "multipliers-revealed"(felt, { name, cards }) {
    felt.placards.announce(name);
    if (name) {
      felt.notice.say({ text: name, tone: "win" });
      felt.play("fanfare");
      await felt.motion.pause(RARE_ROUND_MS);
    }
    for (const shown of cards) {
      felt.play("multiplier");
      await felt.motion.turnOver(felt.placards.reveal(shown), CARD_MS);
    }
    felt.notice.clear();
  },

  async "card-dealt"(felt, event) {
    const hand = felt.seats.hand(event);
    const card = makeCard(event.card);
    hand.lay([...hand.cards, card]);
    await dealFromShoe(felt, card);
    hand.showCount(event.count, felt.placards.multipliers);
    if (card.classList.contains("multiplied")) {
      felt.placards.lightUp(event.card);
      felt.play("multiplier");
      await felt.motion.animate(card, [{}, { transform: "scale(1.25)" }, {}], BEAT_MS);
    }
  },

  async "dealer-card-dealt"(felt, { card, count }) {
    const isUpcard = felt.dealer.hand.cards.length === 0;
    if (!isUpcard) await felt.motion.pause(BEAT_MS);
    await dealFromShoe(felt, felt.dealer.take(card));
    felt.dealer.hand.showCount(count);
    if (isUpcard) felt.placards.showOddsFor(card);
  },

  "hole-card-dealt": (felt) => dealFromShoe(felt, felt.dealer.takeHoleCard()),

  "insurance-offered"(felt, { seat, amount }) {
    felt.ask(seat);
    felt.notice.say({
      text: `Insurance for seat ${seat}?`,
      detail: `It costs ${felt.money.figure(amount)} and wins if the dealer has blackjack.`,
    });
  },

  async peeked(felt) {
    felt.ask(null);
    felt.notice.say({ text: "Dealer checks for blackjack" });
    const lifted = { transform: "translate(8%, -8%) rotate(7deg)" };
    await felt.motion.animate(felt.dealer.holeCard, [{}, lifted, lifted, {}], 2 * BEAT_MS);
    felt.notice.clear();
  },

  "decision-asked"(felt, event) {
    felt.notice.clear();
    felt.ask(event.seat);
    felt.seats.pointTo(event);
  },

  async "hand-split"(felt, event) {
    const first = felt.seats.hand(event);
    const second = felt.seats.open({ seat: event.seat, hand: event.hand + 1 });
    second.lay(first.cards.slice(1));
    first.lay(first.cards.slice(0, 1));
    first.showCount(event.counts[0], felt.placards.multipliers);
    second.showCount(event.counts[1], felt.placards.multipliers);
    felt.play("card");
    await felt.motion.pause(BEAT_MS);
  },

  "hand-ended"(felt, event) {
    felt.ask(null);
    felt.seats.hand(event).end(event.ending);
  },

  async "cards-gathered"(felt, { seat }) {
    await felt.motion.pause(2 * BEAT_MS);
    const hands = felt.seats.handsOf(seat);
    const cards = hands.flatMap((hand) => hand.cards);
    for (const hand of hands) hand.lay([]);
    const pile = felt.spot({ seat, bet: "main" }).gather(cards);
    felt.play("card");
    await felt.motion.animate(pile, [{ rotate: "0deg", translate: "0 -140%" }, {}], BEAT_MS);
  },

  "last-call"(felt, { call }) {
    felt.ask(null);
    felt.notice.say({ text: call, detail: "Pick a chip and tap a lit spot, or say no more bets." });
  },

  async "hole-card-shown"(felt, { card, count }) {
    felt.ask(null);
    felt.notice.clear();
    await felt.motion.pause(BEAT_MS);
    felt.play("card");
    await felt.motion.turnOver(felt.dealer.showHoleCard(card), CARD_MS);
    felt.dealer.hand.showCount(count);
  },

  async "dealer-ended"(felt, { ending }) {
    felt.dealer.hand.end(ending);
    await felt.motion.pause(BEAT_MS);
  },

  async settled(felt, result) {
    const { seat, hand } = result;
    const [spot, verdict] = [felt.spot(result), verdictOn(result, felt.money)];
    const { net } = verdict;
    felt.results.add(felt.nameOf(result), verdict);
    if (seat === null || hand === null) spot.showNet(verdict);
    else felt.seats.hand({ seat, hand }).settle(verdict);
    if (verdict.chipIsUsed) spot.showGoldenChip(0);
    if (net !== 0) felt.play("chip");
    if (net < 0) await felt.motion.leave(spot.stack, felt.dealer.hand.element, CHIPS_MS);
    spot.add(net);
    if (net > 0) await felt.motion.arrive(spot.stack, felt.dealer.hand.element, CHIPS_MS);
  },
};

/**
 * @template {keyof Events} Type
 * @param {Felt} felt
 * @param {TableEvent<Type>} event
 */
export async function paint(felt, event) {
  await painters[event.type](felt, event);
}

/**
 * @param {Felt} felt
 * @param {HTMLElement} card
 */
function dealFromShoe(felt, card) {
  felt.play("card");
  return felt.motion.arrive(card, felt.placards.shoe, CARD_MS);
}
