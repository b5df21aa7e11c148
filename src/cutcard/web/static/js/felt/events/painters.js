/** @import { Events, TableEvent } from "../../types.js" */
/** @import { Felt } from "../felt.js" */
import { cardName, makeCard, showFace } from "../../art/card.js";
import { find } from "../../shared/dom.js";
import { drawPeople } from "../people/draw.js";
import { burst } from "../sparks.js";
import { pay } from "./payout.js";
import { showReveal } from "./reveal.js";
import { inFigures } from "./verdict.js";

const FLIGHT_MS = 400;
const TURN_MS = 340;
const BEAT_MS = 380;
/** At a shared table the first player's clock is running while the opening cards are dealt. */
const OPENING_MS = 2100;

/** @type {{ [Type in keyof Events]: (felt: Felt, event: TableEvent<Type>) => Promise<void> | void }} */
const painters = {
  staked(felt, bet) {
    const [{ people }, spot] = [felt, felt.spot(bet)];
    people.noteStake(bet);
    felt.seats.makeRoomFor([bet]);
    drawPeople(felt);
    if (people.isAside(bet)) return;
    if (bet.golden_chip) spot.showGoldenChip(bet.golden_chip);
    else spot.add(bet.amount);
    if (felt.dealer.cards.length === 0) return;
    felt.tell(people.credit(bet, `${felt.money.figure(bet.amount)} on ${spot.name}.`));
    felt.dropChips([bet]);
  },

  async "free-staked"(felt, event) {
    const button = felt.spot({ seat: event.seat, bet: "main" }).addFreeStake();
    const from = find(".rack", felt.root).getBoundingClientRect();
    felt.seats.hand(event).addFreeStake();
    felt.tell(`${felt.seats.nameOf(event)}: a free stake of ${felt.money.figure(event.amount)}.`);
    felt.play("free");
    await felt.motion.arrive(button, from, BEAT_MS);
  },

  "multipliers-revealed": showReveal,

  async "card-dealt"(felt, event) {
    const hand = felt.seats.hand(event);
    const card = makeCard(event.card);
    hand.lay([...hand.cards, card]);
    await dealFromShoe(felt, card, isRushed(felt));
    hand.showCount(event.count);
    const drawn = hand.cards.length > 2 ? `${cardName(event.card)}: ${hand.total}` : "";
    if (hand.cards.length > 1) {
      felt.tell(`${felt.seats.nameOf(event)}: ${drawn || hand.description}.`);
    }
    if (card.classList.contains("multiplied")) {
      const twin = felt.placards.lightUp(event.card);
      felt.play("multiplier");
      burst(felt, card, 10);
      if (twin) void felt.motion.pulse(twin, BEAT_MS, 1.3);
      const pulsing = felt.motion.pulse(card, BEAT_MS, 1.25);
      if (!isRushed(felt)) await pulsing;
    }
  },

  async "dealer-card-dealt"(felt, { card, count }) {
    const { dealer } = felt;
    const [isDrawn, rushed] = [dealer.cards.length >= 2, isRushed(felt)];
    if (isDrawn) await turnToDealer(felt);
    await dealFromShoe(felt, dealer.take(card, felt.hasBetsAfterDeal), rushed);
    dealer.showCount(count);
    if (dealer.cards.length === 1) felt.placards.showOddsFor(card);
    felt.tell(`Dealer ${isDrawn ? "draws" : "shows"} ${cardName(card)}: ${dealer.total}.`);
  },

  "hole-card-dealt": (felt) => dealFromShoe(felt, felt.dealer.takeHoleCard(), felt.people.isShared),

  "surrender-offered"(felt, { seat }) {
    const detail = felt.spot({ seat, bet: "main" }).hasGoldenChip
      ? "The Golden Chip is used, and nothing comes back."
      : "Half the bet comes back, even if the dealer has blackjack.";
    const question = { text: `Surrender seat ${seat}?`, detail };
    if (felt.turns.offer("Surrender is offered", seat, question)) felt.pointTo({ seat, hand: 0 });
  },

  "insurance-offered"(felt, { seat, amount }) {
    const question = {
      text: `Insurance for seat ${seat}?`,
      detail: `It costs ${felt.money.figure(amount)} and wins if the dealer has blackjack.`,
    };
    if (!felt.turns.offer("Insurance is offered", seat, question)) return;
    felt.pointTo();
    felt.ask(seat);
  },

  async peeked(felt) {
    felt.turns.clear();
    felt.pointTo();
    felt.notice.say({ text: "Dealer checks for blackjack" });
    const lifted = { transform: "translate(8%, -6%) rotate(7deg)" };
    await felt.motion.animate(felt.dealer.holeCard, [{}, lifted, lifted, {}], 2 * BEAT_MS);
    felt.notice.clear();
  },

  "decision-asked"(felt, event) {
    felt.turns.decide(event);
    felt.pointTo(event);
  },

  async "hand-split"(felt, event) {
    const first = felt.seats.hand(event);
    const second = felt.seats.open({ seat: event.seat, hand: event.hand + 1 });
    const moving = first.cards.slice(1);
    const from = first.element.getBoundingClientRect();
    first.lay(first.cards.slice(0, 1));
    second.lay(moving);
    first.showCount(event.counts[0]);
    second.showCount(event.counts[1]);
    felt.arrange();
    felt.play("card");
    await felt.motion.arrive(second.element, from, BEAT_MS);
  },

  async "hand-ended"(felt, event) {
    const hand = felt.seats.hand(event);
    felt.turns.endAt(event.seat);
    hand.end(event.ending);
    if (event.ending === "stood") return;
    const how = event.ending === "line" ? `${hand.total} ends the hand` : event.ending;
    felt.tell(`${felt.seats.nameOf(event)}: ${how}.`);
    if (event.ending === "bust") felt.play("bust");
    if (!isRushed(felt)) await felt.motion.pause(BEAT_MS);
  },

  async "cards-gathered"(felt, { seat }) {
    await felt.motion.pause(felt.people.isYours(seat) ? 2 * BEAT_MS : BEAT_MS);
    const hands = felt.seats.handsOf(seat);
    const cards = hands.flatMap((hand) => hand.cards);
    const from = hands[0]?.element.getBoundingClientRect();
    for (const hand of hands) hand.lay([]);
    const spot = felt.spot({ seat, bet: "main" });
    const pile = spot.gather(cards);
    const net = hands.reduce((sum, hand) => sum + (hand.verdict?.net ?? 0), 0);
    spot.showNet(inFigures(net, felt.money));
    felt.pointTo();
    felt.play("card");
    if (from) await felt.motion.arrive(pile, from, BEAT_MS, "rotate(-90deg) scale(1.4)");
  },

  "last-call"(felt, { call }) {
    felt.pointTo();
    felt.turns.callForBets(call);
  },

  async "hole-card-shown"(felt, { card, count }) {
    const { dealer } = felt;
    await turnToDealer(felt);
    felt.play("turn");
    await felt.motion.turnOver(showFace(dealer.holeCard, card), TURN_MS);
    dealer.showCount(count);
    felt.tell(`Dealer turns over ${cardName(card)}: ${dealer.total}.`);
  },

  async "dealer-ended"(felt, { ending }) {
    felt.turns.clear();
    felt.notice.clear();
    felt.pointTo();
    felt.dealer.end(ending);
    felt.tell(`Dealer: ${felt.dealer.total}.`);
    await felt.motion.pause(BEAT_MS);
  },

  settled: pay,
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
 * @param {HTMLElement} card Already in its hand.
 * @param {boolean} rushed
 */
async function dealFromShoe(felt, card, rushed) {
  felt.root.classList.add("dealt");
  felt.arrange();
  if (felt.motion.instant) return;
  const from = find(".shoe-mouth", felt.root).getBoundingClientRect();
  felt.play("card");
  const landing = Promise.all([
    felt.motion.arrive(card, from, FLIGHT_MS, "rotate(-70deg) scale(0.6)"),
    card.dataset.card && felt.motion.turnOver(card, FLIGHT_MS, 0.5),
  ]);
  // With many seats, the next card leaves the shoe while this one is in the air.
  const gapMs = OPENING_MS / (2 * felt.people.seatsInRound + 2);
  await (rushed && gapMs < FLIGHT_MS ? felt.motion.beat(gapMs) : landing);
}

/** @param {Felt} felt Whether the opening cards of a shared table are still being dealt. */
function isRushed({ people, dealer }) {
  return people.isShared && dealer.cards.length < 2;
}

/** @param {Felt} felt The seats are done. */
async function turnToDealer(felt) {
  felt.turns.clear();
  felt.notice.clear();
  await felt.motion.pause(BEAT_MS);
  felt.pointTo();
}
