/** @import { Effect } from "../sound/effects.js" */
/** @import { AtHand, Place, Setup } from "../types.js" */
import { find, findAll, make } from "../shared/dom.js";
import { Money } from "../shared/money.js";
import { Sound } from "../sound/sound.js";
import { keepLaidOut, layOut } from "./layout/layout.js";
import { Motion } from "./motion.js";
import { Dealer } from "./parts/dealer.js";
import { Notice } from "./parts/notice.js";
import { Placards } from "./parts/placards.js";
import { Results } from "./parts/results.js";
import { Seats } from "./parts/seats.js";
import { Shoe } from "./parts/shoe.js";
import { samePlace, Spot } from "./parts/spot.js";

const DROP_MS = 200;
const SWEEP_MS = 420;
const COMMENTARY_LINES = 40;

/** Everything that the painters draw on. It knows no rules and talks to no server. */
export class Felt {
  #blank;
  #setup;
  #arranging = false;

  /**
   * @param {HTMLElement} root
   * @param {Setup} setup
   */
  constructor(root, setup, sound = new Sound(document.body.dataset.look ?? "")) {
    const { side_bets, limits } = setup.game;
    const betsAfterDeal = Object.values(side_bets).some((bet) => bet.after_deal);
    this.#blank = root.cloneNode(true);
    this.#setup = setup;
    this.root = root;
    this.money = new Money(setup.currency);
    this.sound = sound;
    this.motion = new Motion(root);
    this.dealer = new Dealer(find("#dealer", root), betsAfterDeal);
    this.seats = new Seats(root);
    this.shoe = new Shoe(root);
    this.placards = new Placards(root);
    this.notice = new Notice(find("#notice", root));
    this.results = new Results(root);
    this.spots = findAll(HTMLButtonElement, ".spot", root).map(
      (element) => new Spot(element, this.money, limits.chips),
    );
    keepLaidOut(this);
    this.clear();
  }

  /** An empty felt like this one, not yet in the page. */
  spare() {
    const root = /** @type {HTMLElement} */ (this.#blank.cloneNode(true));
    const spare = new Felt(root, this.#setup, this.sound);
    spare.motion.turbo = this.motion.turbo;
    return spare;
  }

  /** Every card and bet in sight, for a listener. */
  get description() {
    const { dealer, seats, spots } = this;
    const hands = seats.taken.flatMap(({ seat, hands }) =>
      hands.map(({ description }, hand) => `${seats.nameOf({ seat, hand })}: ${description}.`),
    );
    const bets = spots.filter((spot) => spot.summary).map((spot) => `${spot.summary}.`);
    const dealers = dealer.hand.cards.length ? [`Dealer: ${dealer.hand.description}.`] : [];
    return [...dealers, ...hands, ...bets].join(" ");
  }

  /** The cards go to the discard tray. Nobody has to wait for them. */
  clear() {
    const { dealer, seats, placards, notice, results, spots } = this;
    for (const fan of this.motion.still ? [] : findAll(HTMLElement, ".hand .fan", this.root)) {
      if (fan.childElementCount) void this.motion.sendCopy(fan, this.shoe.discards, SWEEP_MS);
    }
    for (const part of [dealer, seats, placards, notice, results, ...spots]) part.clear();
    delete this.root.dataset.reveal;
    this.root.classList.remove("dealt", "crowded");
  }

  /** Gives every hand its place. In catching up, that is done once, before the page is drawn. */
  arrange() {
    if (!this.motion.instant) return layOut(this);
    if (this.#arranging) return;
    this.#arranging = true;
    requestAnimationFrame(() => {
      this.#arranging = false;
      layOut(this);
    });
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

  /** @param {Place[]} places Those that have just been given more chips. */
  dropChips(places) {
    this.play(places.length > 1 ? "chips" : "chip");
    const held = { transform: "translateY(-22%) scale(1.15)" };
    for (const place of places)
      void this.motion.animate(this.spot(place).stack, [held, {}], DROP_MS);
  }

  /** @param {number | null} seat The seat that the dealer is waiting for, if any. */
  ask(seat) {
    for (const spot of this.spots) {
      spot.element.classList.toggle("asked", samePlace(spot, { seat, bet: "main" }));
    }
  }

  /** @param {AtHand} [at] The hand that the dealer is waiting for, if any. */
  pointTo(at) {
    this.ask(at?.seat ?? null);
    this.seats.pointTo(at);
    this.arrange();
  }

  /**
   * @param {Effect} effect
   * @param {number} [step] How far up the scale, for an effect that comes in a run.
   */
  play(effect, step) {
    if (!this.motion.instant) this.sound.play(effect, step);
  }

  /** @param {string} line For a screen reader, as it happens. */
  tell(line) {
    if (!this.motion.instant) this.announce(line);
  }

  /** @param {string} line Even while catching up. */
  announce(line) {
    const log = find("#commentary", this.root);
    // Readers skip these signs, or call them "multiplication sign" and "dash".
    log.append(make("p", {}, line.replaceAll("×", "times ").replaceAll("−", "minus ")));
    if (log.childElementCount > COMMENTARY_LINES) log.firstElementChild?.remove();
  }
}
