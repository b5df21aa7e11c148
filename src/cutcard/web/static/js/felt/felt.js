/** @import { Game, Place, Result, Setup } from "../types.js" */
import { find, findAll } from "../dom.js";
import { Money } from "../money.js";
import { Dealer } from "./dealer.js";
import { Motion } from "./motion.js";
import { Notice } from "./notice.js";
import { Placards } from "./placards.js";
import { Results } from "./results.js";
import { Seats } from "./seats.js";
import { Sound } from "./sound.js";
import { samePlace, Spot } from "./spot.js";

/** @param {Setup} setup */
export function layFelt({ game, felt, currency }) {
  document.body.style.setProperty("--felt", felt);
  return new Felt(find("#felt"), game, new Money(currency), new Sound());
}

/** Everything that the painters draw on. It knows no rules and talks to no server. */
export class Felt {
  motion = new Motion();
  #blank;
  #game;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {Money} money
   * @param {Sound} sound
   */
  constructor(root, game, money, sound) {
    const betsAfterDeal = Object.values(game.side_bets).some((bet) => bet.after_deal);
    this.#blank = /** @type {HTMLElement} */ (root.cloneNode(true));
    this.#game = game;
    this.root = root;
    this.money = money;
    this.sound = sound;
    this.dealer = new Dealer(find("#dealer", root), betsAfterDeal);
    this.seats = new Seats(root);
    this.placards = new Placards(root);
    this.notice = new Notice(find("#notice", root));
    this.spots = findAll(HTMLButtonElement, ".spot", root).map(
      (element) => new Spot(element, money, game.limits.chips),
    );
    this.results = new Results(find("#results", root));
    this.clear();
  }

  /** An empty felt like this one, not yet in the page. */
  spare() {
    const root = /** @type {HTMLElement} */ (this.#blank.cloneNode(true));
    const spare = new Felt(root, this.#game, this.money, this.sound);
    spare.motion.turbo = this.motion.turbo;
    return spare;
  }

  clear() {
    const { dealer, seats, placards, notice, results, spots } = this;
    for (const part of [dealer, seats, placards, notice, results, ...spots]) part.clear();
  }

  /** @param {Place} place */
  hasSpot(place) {
    return this.spots.some((spot) => samePlace(spot, place));
  }

  /** @param {Place} place */
  spot(place) {
    const spot = this.spots.find((each) => samePlace(each, place));
    if (!spot) throw new Error(`This table has no spot for ${place.bet}`);
    return spot;
  }

  /** @param {number | null} seat The seat that the dealer is waiting for, if any. */
  ask(seat) {
    for (const spot of this.spots) {
      spot.element.classList.toggle("asked", samePlace(spot, { seat, bet: "main" }));
    }
  }

  /** @param {Parameters<Sound["play"]>[0]} effect */
  play(effect) {
    if (!this.motion.instant) this.sound.play(effect);
  }

  /**
   * Lists what each bet won or lost and why, and says how the round came out.
   *
   * @param {{ voided: boolean }} round
   * @param {string} [who] In a replay, the player who is being watched.
   */
  sumUp({ voided }, who) {
    const { net, chipIsUsed } = this.results;
    const amount = this.money.figure(Math.abs(net));
    /** @param {string} verb */
    const does = (verb) => (who ? `${who} ${verb}s` : `You ${verb}`);
    if (voided) {
      this.notice.say({ text: "The house has voided this round" });
    } else if (net > 0) {
      this.notice.say({ text: `${does("win")} ${amount}`, tone: "win" });
      this.play("win");
    } else if (net < 0) {
      this.notice.say({ text: `${does("lose")} ${amount}` });
    } else {
      this.notice.say({ text: chipIsUsed ? "The Golden Chip is used" : `${does("break")} even` });
    }
    this.results.show();
  }

  /** @param {Result} result */
  nameOf(result) {
    const { seat, hand } = result;
    if (seat === null || hand === null) return this.spot(result).name;
    return this.seats.handsOf(seat).length > 1 ? `Seat ${seat}, hand ${hand + 1}` : `Seat ${seat}`;
  }
}
