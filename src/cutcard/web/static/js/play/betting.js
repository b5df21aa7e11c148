// Putting chips down. The house has the last word on every bet; the checks here, on the limits that
// it sent, only spare the player from finding out at the deal.

/** @import { Spot } from "../felt/parts/spot.js" */
/** @import { Bet, Grant, Offer, Place, Round } from "../types.js" */
import { samePlace } from "../felt/parts/spot.js";
import { load, playerKey, store } from "../shared/storage.js";
import { isOn } from "../table/settings.js";
import { currency, felt, game, money, setup } from "../table/table.js";
import { hasBetIn, ownOf } from "./own-part.js";
import * as pending from "./pending-bets.js";
import * as wallet from "./wallet.js";

const WHOLE_BET = "A Golden Chip is a whole main bet, on its own.";
const TABLE = currency === "FUN" ? game.id : `${game.id}:${currency}`;
const LAST = playerKey(`${setup.table ? "shared-bets" : "bets"}:${TABLE}`);

const { notice } = felt;
/** @type {readonly Bet[]} */
let last = load(LAST, []);
/** What the open round's bets already take of the table's maximum. */
let placed = 0;

/** @param {readonly Bet[]} bets */
function totalOf(bets) {
  return bets.reduce((sum, bet) => sum + bet.amount, 0);
}

/** @param {readonly Bet[]} bets */
export function cashOf(bets) {
  return totalOf(bets.filter((bet) => !bet.golden_chip));
}

/** @param {readonly Bet[]} bets A Golden Chip stays as it is. */
export function doubled(bets) {
  return bets.map((bet) => (bet.golden_chip ? bet : { ...bet, amount: 2 * bet.amount }));
}

/** @param {(place: Place) => boolean} isOpen The last round's opening bets, where they still go. */
export function lastBets(isOpen) {
  const bets = last.filter(isOpen);
  return bets.some(({ bet }) => bet === "main") ? bets : [];
}

/** @param {Round} round Its opening bets are the events before the first card. */
export function remember(round) {
  if (!hasBetIn(round)) return;
  const { events, finished } = round;
  const bets = ownOf(round, round.bets);
  placed = finished ? 0 : totalOf(bets.filter(({ bet }) => bet !== "insurance"));
  const firstCard = events.findIndex((event) => event.type !== "staked");
  const stakes = events.slice(0, firstCard).filter((event) => event.type === "staked");
  const opening = ownOf(round, stakes);
  // A rebet never puts cash where a Golden Chip was, nor side bets on the seat that this empties.
  const chip = opening.find((event) => event.golden_chip);
  const cash = opening.filter((event) => event.seat !== chip?.seat);
  const hasSeat = cash.some(({ bet }) => bet === "main");
  last = hasSeat ? cash.map(({ seat, bet, amount }) => ({ seat, bet, amount })) : [];
  store(LAST, last);
}

/** @param {Place} place */
export function isSwitchedOn({ bet }) {
  const name = game.side_bets[bet]?.switch;
  return !name || isOn(`bets:${name}`);
}

/** @param {Place} place */
export function takesOpeningBet(place) {
  const known = place.bet in game.limits.bets && felt.spots.some((spot) => samePlace(spot, place));
  return known && !game.side_bets[place.bet]?.after_deal && isSwitchedOn(place);
}

/**
 * @param {Spot} spot
 * @param {number} chip
 * @param {Offer} [offer] In mid-round, the terms on which this spot is open.
 */
export async function addChip(spot, chip, offer) {
  const hasMainBet = pending.bets.some(
    ({ seat, bet }) => bet === "main" && (spot.seat === null || seat === spot.seat),
  );
  if (!offer && spot.bet !== "main" && !hasMainBet) {
    return notice.warn(`Place a main bet ${spot.seat ? `on seat ${spot.seat} ` : ""}first.`);
  }
  if (pending.on(spot)?.golden_chip) return notice.warn(WHOLE_BET);
  const before = pending.on(spot)?.amount ?? 0;
  const wanted = before + chip;
  const amount = Math.min(Math.max(wanted, least(spot)), offer?.max ?? most(spot));
  const isDown = amount === before || (await propose(pending.plus(spot, { amount })));
  if (isDown && amount !== wanted) {
    notice.warn(`${spot.name}: at ${amount < wanted ? "most" : "least"} ${money.figure(amount)}.`);
  }
}

/**
 * In place of any cash on the seat. A round takes one, so one that is already down moves here.
 *
 * @param {Spot} spot
 * @param {Grant} grant
 */
export async function addGoldenChip(spot, { id, value }) {
  if (spot.bet !== "main") return notice.warn(WHOLE_BET);
  const left = pending.bets.find((bet) => bet.golden_chip && bet.seat !== spot.seat);
  const bets = pending.plus(spot, { amount: value, golden_chip: id });
  await propose(bets.filter((bet) => bet.seat !== left?.seat));
}

/**
 * @param {readonly Bet[]} bets
 * @returns {Promise<boolean>} Whether they are now the pending bets.
 */
export async function propose(bets) {
  const objection = objectionTo(bets);
  if (objection) notice.warn(objection);
  if (objection || !(await wallet.cover(cashOf(bets)))) return false;
  const added = bets.filter((bet) => bet.amount !== pending.on(bet)?.amount);
  pending.change(bets);
  notice.withdrawWarning();
  felt.dropChips(added);
  const named = added.map((bet) => `${money.figure(bet.amount)} on ${felt.spot(bet).name}.`);
  felt.tell(`${named.join(" ")} In all ${money.figure(totalOf(bets))}.`);
  return true;
}

/** @param {readonly Bet[]} bets */
function objectionTo(bets) {
  const { table_max } = game.limits;
  const over = bets.find((bet) => bet.amount > most(bet));
  if (over) return `${felt.spot(over).name}: at most ${money.figure(most(over))}.`;
  const under = bets.find((bet) => bet.amount < least(bet));
  if (under) return `${felt.spot(under).name}: at least ${money.figure(least(under))}.`;
  const isTooMuch = placed + totalOf(bets) > table_max;
  return isTooMuch ? `This table takes at most ${money.figure(table_max)}.` : null;
}

/** @param {Place} place */
function least({ bet }) {
  const { min, step } = game.limits.bets[bet] ?? { min: 0, step: 1 };
  return Math.ceil(min / step) * step;
}

/** @param {Place} place */
function most({ bet }) {
  const { max, step } = game.limits.bets[bet] ?? { max: 0, step: 1 };
  return max - (max % step);
}
