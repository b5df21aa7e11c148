/** @import { Felt } from "../felt/felt.js" */
/** @import { Spot } from "../felt/parts/spot.js" */
/** @import { Settings } from "../table/settings.js" */
/** @import { Bet, Game, Grant, Offer, Place, Round } from "../types.js" */
/** @import { WalletView } from "./wallet.js" */
import { playerKey } from "../shared/player-keys.js";
import { load, store } from "../shared/storage.js";
import { cashOf, PendingBets, totalOf } from "./pending-bets.js";

const WHOLE_BET = "A Golden Chip is a whole main bet, on its own.";

/**
 * Putting chips down. The house has the last word on every bet; the checks here, on the limits that
 * it sent, only spare the player from finding out at the deal.
 */
export class Betting {
  pending = new PendingBets();
  /** @type {readonly Bet[]} */
  #lastBets;
  /** What the open round's bets already take of the table's maximum. */
  #placed = 0;
  #memory;
  #game;
  #felt;
  #wallet;
  #settings;

  /** @param {{ game: Game, felt: Felt, wallet: WalletView, settings: Settings }} table */
  constructor({ game, felt, wallet, settings }) {
    this.#game = game;
    this.#felt = felt;
    this.#wallet = wallet;
    this.#settings = settings;
    const { code } = felt.money;
    this.#memory = playerKey(code === "FUN" ? `bets:${game.id}` : `bets:${game.id}:${code}`);
    this.#lastBets = load(this.#memory, []);
  }

  /** @returns {readonly Bet[]} The last round's opening bets, but for any no longer on offer. */
  get lastBets() {
    return this.#lastBets.filter((bet) => this.takesOpeningBet(bet));
  }

  /** @param {Round} round Its opening bets are the events before the first card. */
  remember({ events, bets: placed, finished }) {
    this.#placed = finished ? 0 : totalOf(placed.filter(({ bet }) => bet !== "insurance"));
    const firstCard = events.findIndex((event) => event.type !== "staked");
    const opening = events.slice(0, firstCard).filter((event) => event.type === "staked");
    // A rebet never puts cash where a Golden Chip was, nor side bets on the seat that this empties.
    const chip = opening.find((event) => event.golden_chip);
    const cash = opening.filter((event) => event.seat !== chip?.seat);
    const hasSeat = cash.some(({ bet }) => bet === "main");
    const bets = hasSeat ? cash.map(({ seat, bet, amount }) => ({ seat, bet, amount })) : [];
    this.#lastBets = bets;
    store(this.#memory, bets);
  }

  /** @param {Place} place */
  isSwitchedOn({ bet }) {
    const name = this.#game.side_bets[bet]?.switch;
    return !name || this.#settings.isOn(`bets:${name}`);
  }

  /** @param {Place} place */
  takesOpeningBet(place) {
    const { limits, side_bets } = this.#game;
    const known = place.bet in limits.bets && this.#felt.hasSpot(place);
    return known && !side_bets[place.bet]?.after_deal && this.isSwitchedOn(place);
  }

  /**
   * @param {Spot} spot
   * @param {number} chip
   * @param {Offer} [offer] In mid-round, the terms on which this spot is open.
   */
  async addChip(spot, chip, offer) {
    const { notice, money } = this.#felt;
    const hasMainBet = this.pending.bets.some(
      ({ seat, bet }) => bet === "main" && (spot.seat === null || seat === spot.seat),
    );
    if (!offer && spot.bet !== "main" && !hasMainBet) {
      return notice.warn(`Place a main bet ${spot.seat ? `on seat ${spot.seat} ` : ""}first.`);
    }
    if (this.pending.on(spot)?.golden_chip) return notice.warn(WHOLE_BET);
    const before = this.pending.on(spot)?.amount ?? 0;
    const wanted = before + chip;
    const amount = Math.min(Math.max(wanted, this.#least(spot)), offer?.max ?? this.#most(spot));
    const placed = amount === before || (await this.propose(this.pending.with(spot, { amount })));
    if (placed && amount !== wanted) {
      notice.warn(
        `${spot.name}: at ${amount < wanted ? "most" : "least"} ${money.figure(amount)}.`,
      );
    }
  }

  /**
   * In place of any cash on the seat. A round takes one, so one that is already down moves here.
   *
   * @param {Spot} spot
   * @param {Grant} grant
   */
  async addGoldenChip(spot, { id, value }) {
    if (spot.bet !== "main") return this.#felt.notice.warn(WHOLE_BET);
    const left = this.pending.bets.find((bet) => bet.golden_chip && bet.seat !== spot.seat);
    const bets = this.pending.with(spot, { amount: value, golden_chip: id });
    await this.propose(bets.filter((bet) => bet.seat !== left?.seat));
  }

  /**
   * @param {readonly Bet[]} bets
   * @returns {Promise<boolean>} Whether they are now pending.
   */
  async propose(bets) {
    const objection = this.#objection(bets);
    if (objection) {
      this.#felt.notice.warn(objection);
      return false;
    }
    if (!(await this.#wallet.cover(cashOf(bets)))) return false;
    const added = bets.filter((bet) => bet.amount !== this.pending.on(bet)?.amount);
    this.pending.change(bets);
    this.#felt.notice.withdrawWarning();
    this.#felt.dropChips(added);
    const { money } = this.#felt;
    const named = added.map(
      (bet) => `${money.figure(bet.amount)} on ${this.#felt.spot(bet).name}.`,
    );
    this.#felt.tell(`${named.join(" ")} In all ${money.figure(totalOf(bets))}.`);
    return true;
  }

  /** @param {readonly Bet[]} bets */
  #objection(bets) {
    const { money } = this.#felt;
    const { table_max } = this.#game.limits;
    const over = bets.find((bet) => bet.amount > this.#most(bet));
    if (over) return `${this.#felt.spot(over).name}: at most ${money.figure(this.#most(over))}.`;
    const under = bets.find((bet) => bet.amount < this.#least(bet));
    if (under) {
      return `${this.#felt.spot(under).name}: at least ${money.figure(this.#least(under))}.`;
    }
    return this.#placed + totalOf(bets) > table_max
      ? `This table takes at most ${money.figure(table_max)}.`
      : null;
  }

  /** @param {Place} place */
  #least({ bet }) {
    const { min, step } = this.#game.limits.bets[bet] ?? { min: 0, step: 1 };
    return Math.ceil(min / step) * step;
  }

  /** @param {Place} place */
  #most({ bet }) {
    const { max, step } = this.#game.limits.bets[bet] ?? { max: 0, step: 1 };
    return max - (max % step);
  }
}
