/** @import { Effect } from "../sound/effects.js" */
/** @import { AtHand, Clock, Owned, Place, Setup, SharedTable, ShoeLevel, Turn } from "../types.js" */
/** @import { Verdict } from "./events/verdict.js" */
import { find, findAll, make, setProperties } from "../shared/dom.js";
import { Money } from "../shared/money.js";
import { playEffect } from "../sound/speaker.js";
import { keepLaidOut, layOut } from "./layout/layout.js";
import { Motion } from "./motion.js";
import { DealerHand } from "./parts/dealer-hand.js";
import { Notice } from "./parts/notice.js";
import { Placards } from "./parts/placards.js";
import { Seats } from "./parts/seats.js";
import { samePlace, Spot } from "./parts/spot.js";
import { Clocks } from "./people/clocks.js";
import { drawPeople } from "./people/draw.js";
import { Nameplate } from "./people/nameplate.js";
import { People } from "./people/people.js";
import { Turns } from "./people/turns.js";

const DROP_MS = 200;
const SWEEP_MS = 420;
const COMMENTARY_LINES = 40;

/** Everything that the painters draw on. It knows no rules and talks to no server. */
export class Felt {
  /** @type {(Verdict & Owned & { name: string, spot: Spot, reason: string })[]} The round's bets. */
  settled = [];
  dealer = new DealerHand();
  people = new People();
  /** @type {Turns} */
  turns = new Turns(this);
  /** @type {Clocks} */
  #clocks = new Clocks(this);
  #blank;
  #setup;
  #arranging = false;

  /**
   * @param {HTMLElement} root
   * @param {Setup} setup
   */
  constructor(root, setup) {
    const { side_bets, limits } = setup.game;
    this.#blank = root.cloneNode(true);
    this.#setup = setup;
    this.root = root;
    this.money = new Money(setup.currency);
    this.motion = new Motion(root);
    this.hasBetsAfterDeal = Object.values(side_bets).some((bet) => bet.after_deal);
    this.sideBets = side_bets;
    this.seats = new Seats(root, this.people);
    this.nameplates = findAll(HTMLElement, ".seat-spots", root).map((it) => new Nameplate(it));
    this.placards = new Placards(root);
    this.notice = new Notice(find("#notice", root));
    this.spots = findAll(HTMLButtonElement, ".spot", root).map(
      (element) => new Spot(element, this.money, limits.chips),
    );
    keepLaidOut(this);
    this.clear();
  }

  /** An empty felt like this one, not yet in the page. */
  spare() {
    const root = /** @type {HTMLElement} */ (this.#blank.cloneNode(true));
    root.classList.remove("shared");
    const spare = new Felt(root, this.#setup);
    spare.motion.turbo = this.motion.turbo;
    return spare;
  }

  /** The viewer's number at a shared table. */
  get you() {
    return this.people.you;
  }

  /** Every card and bet in sight, for a listener. */
  get description() {
    const { dealer, seats, spots } = this;
    const hands = seats.taken.flatMap(({ seat, hands }) =>
      hands.map(({ description }, hand) => `${seats.nameOf({ seat, hand })}: ${description}.`),
    );
    const bets = spots.filter((spot) => spot.summary).map((spot) => `${spot.summary}.`);
    const dealers = dealer.cards.length ? [`Dealer: ${dealer.description}.`] : [];
    return [...dealers, ...hands, ...bets, ...this.people.whereabouts].join(" ");
  }

  /** The cards go to the discard tray. Nobody has to wait for them. */
  clear() {
    const { seats, placards, notice, people, turns, spots, root } = this;
    for (const fan of this.motion.still ? [] : findAll(HTMLElement, ".hand .fan", root)) {
      if (fan.childElementCount) void this.motion.sendCopy(fan, find(".discards", root), SWEEP_MS);
    }
    for (const part of [seats, placards, notice, people, turns, ...spots]) part.clear();
    this.dealer = new DealerHand();
    find("#dealer", root).replaceChildren(this.dealer.element);
    this.settled = [];
    find("#results ul", root).replaceChildren();
    find("#open-results", root).hidden = true;
    delete root.dataset.reveal;
    delete root.dataset.cheer;
    root.classList.remove("dealt", "crowded");
    drawPeople(this);
  }

  /** @param {ShoeLevel} level */
  showShoe({ size, cards_dealt, cut_card }) {
    // A shoe that is shuffled every round has no cut card, and is always as good as full.
    const dealt = cut_card ? cards_dealt : 0;
    const left = size - dealt;
    setProperties(this.root, {
      "--left": left / size,
      "--cut": Math.max(0, cut_card - dealt) / size,
    });
    this.root.dataset.cutCard = !cut_card ? "none" : dealt < cut_card ? "in" : "out";
    find(".shoe-box", this.root).ariaLabel = `Shoe: ${left} of ${size} cards left`;
  }

  /**
   * @param {Pick<SharedTable, "players" | "phase">} table
   * @param {number | null} you
   */
  showPeople({ players, phase }, you) {
    if (!this.people.isShared) this.seats.showAll();
    this.root.classList.add("shared");
    this.people.takesNewcomers = phase !== "closed";
    for (const news of this.people.seat(players, you)) this.announce(news);
    drawPeople(this);
  }

  /** @param {Clock[]} clocks */
  showClocks(clocks) {
    this.#clocks.show(clocks);
  }

  /** @param {Turn[]} turns Those whom the dealer is waiting for. */
  showWaiting(turns) {
    this.turns.waitFor(turns);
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
  spot(place) {
    const spot = this.spots.find((each) => samePlace(each, place));
    if (!spot) throw new Error(`This table has no spot for ${place.bet}`);
    return spot;
  }

  /** @param {Place[]} places Those that have just been given more chips. */
  dropChips(places) {
    this.seats.makeRoomFor(places);
    this.play(places.length > 1 ? "chips" : "chip");
    const held = { transform: "translateY(-22%) scale(1.15)" };
    for (const place of places)
      void this.motion.animate(this.spot(place).stack, [held, {}], DROP_MS);
  }

  /** @param {number | null} seat The seat that the dealer is waiting for, if any. */
  ask(seat, bet = "main") {
    for (const spot of this.spots) {
      spot.element.classList.toggle("asked", samePlace(spot, { seat, bet }));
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
    if (!this.motion.instant) playEffect(effect, step);
  }

  /** @param {string} line For a screen reader, as it happens. */
  tell(line) {
    if (!this.motion.instant) this.announce(line);
  }

  /** @param {string} line For a screen reader, ahead of all else. */
  alert(line) {
    find("#alert", this.root).replaceChildren(make("p", {}, line));
  }

  /** @param {string} line Even while catching up. */
  announce(line) {
    const log = find("#commentary", this.root);
    // Readers skip these signs, or call them "multiplication sign" and "dash".
    log.append(make("p", {}, line.replaceAll("×", "times ").replaceAll("−", "minus ")));
    if (log.childElementCount > COMMENTARY_LINES) log.firstElementChild?.remove();
  }
}
