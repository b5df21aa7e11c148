/** @import { Api } from "../api/api.js" */
/** @import { Felt } from "../felt/felt.js" */
/** @import { Spot } from "../felt/parts/spot.js" */
/** @import { Settings } from "../table/settings.js" */
/** @import { Bet, Game, Round } from "../types.js" */
/** @import { Dock, Mode } from "./dock.js" */
/** @import { WalletView } from "./wallet.js" */
import { Refusal } from "../api/api.js";
import { samePlace } from "../felt/parts/spot.js";
import { find, findAs } from "../shared/dom.js";
import { tellOtherTabs, whenBehind } from "../shared/other-tabs.js";
import { Betting } from "./betting.js";
import { cashOf, doubled } from "./pending-bets.js";
import { RoundClient } from "./round-client.js";

/**
 * @typedef {object} Table
 * @property {Api} api
 * @property {import("../api/commands.js").Commands} commands
 * @property {Game} game
 * @property {Felt} felt
 * @property {Dock} dock
 * @property {import("../table/event-bus.js").EventBus} bus
 * @property {WalletView} wallet
 * @property {Settings} settings
 */

/** What is said for the player when the setting named after a phase is off. */
const ANSWERS = { insurance: "decline-all", "last-call": "no-more-bets" };

const UNPLACED = { text: "Press Place bet, or Undo", detail: "Play waits for these chips." };

const DOUBLE_TAP_MS = 300;

/** In turbo a card can land between the two halves of a double tap. */
function outlastDoubleTap() {
  return new Promise((done) => setTimeout(done, DOUBLE_TAP_MS));
}

/** One player's time at the table: what each control does, and which of them are open. */
export class Controller {
  #table;
  #betting;
  #client;
  #pending;
  #isBehind = false;
  #deposit = findAs(HTMLButtonElement, "#open-deposit");

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#betting = new Betting(table);
    this.#pending = this.#betting.pending;
    this.#client = new RoundClient(table);
  }

  begin() {
    const { dock, felt, wallet, settings } = this.#table;
    dock.listen((control) => this.#attend(() => this.#press(control)));
    for (const spot of felt.spots) {
      spot.element.addEventListener("click", () => this.#attend(() => this.#tap(spot)));
    }
    this.#deposit.addEventListener("click", () =>
      this.#attend(async () => (await wallet.offerDeposit()) && tellOtherTabs()),
    );
    settings.addEventListener("change", () => this.#run(async () => {}));
    whenBehind(() => this.#catchUp());
    this.#client.onAccepted = (round) => this.#handOver(round);
    return this.#run(async () => {
      felt.notice.say({ text: "Place your bets", detail: "Pick a chip, then tap a seat." });
      await this.#client.resume();
    });
  }

  #catchUp() {
    this.#isBehind = this.#table.dock.busy;
    return this.#run(() => this.#client.resume());
  }

  /** @param {() => Promise<unknown>} work What the player has just asked for. */
  #attend(work) {
    const { commands } = this.#table;
    return this.#run(() => {
      commands.notice.dismiss();
      commands.pressed();
      return work();
    });
  }

  /**
   * Does one thing at a time, so that a second click cannot bet or draw twice.
   *
   * @param {() => Promise<unknown>} work
   */
  async #run(work) {
    const { commands, dock, felt } = this.#table;
    if (dock.busy) return;
    dock.busy = true;
    // Work that ends at once, like adding a chip, should not make the buttons blink.
    const greyOut = requestAnimationFrame(() => this.#draw());
    try {
      await work();
      await this.#applySettings();
    } catch (error) {
      if (error instanceof Refusal) return await this.#client.explain(error);
      felt.notice.warn("Something went wrong. Reload the page to carry on.");
      reportError(error);
    } finally {
      cancelAnimationFrame(greyOut);
      commands.forget();
      dock.busy = false;
      this.#draw();
      if (this.#isBehind) void this.#catchUp();
    }
  }

  /**
   * The round's events put its chips on the felt. Those still to be sent stay pending.
   *
   * @param {Round} round
   */
  #handOver(round) {
    this.#pending.keepOnly((bet) => round.offers.some((offer) => samePlace(offer, bet)));
    this.#betting.remember(round);
    this.#drawStakes();
  }

  async #applySettings() {
    const held = [undefined, ...this.#client.goldenChips.map(({ id }) => id)];
    this.#pending.keepOnly(
      (bet) => this.#betting.isSwitchedOn(bet) && held.includes(bet.golden_chip),
    );
    for (const [phase, action] of Object.entries(ANSWERS)) {
      const isAsked = this.#client.openRound?.phase === phase && !this.#pending.bets.length;
      if (!isAsked || this.#table.settings.isOn(phase)) continue;
      this.#table.commands.pressed();
      await this.#client.act({ action });
    }
  }

  /** @param {Spot} spot */
  async #tap(spot) {
    this.#sweep();
    const { tray } = this.#table.dock;
    const { goldenChip } = tray;
    if (!goldenChip) return this.#betting.addChip(spot, tray.chip, this.#offerAt(spot));
    await this.#betting.addGoldenChip(spot, goldenChip);
    if (this.#pending.on(spot)?.golden_chip) tray.pickCash();
  }

  /** @param {string} control */
  async #press(control) {
    const { lastBets } = this.#betting;
    switch (control) {
      case "undo":
        return this.#pending.undo();
      case "clear":
        return this.#pending.change([]);
      case "double-bets":
        return this.#propose(doubled(this.#pending.bets));
      case "rebet":
        return this.#propose(lastBets);
      case "rebet-and-deal":
        return (await this.#propose(lastBets)) && this.#deal();
      case "double-and-deal":
        return (await this.#propose(doubled(lastBets))) && this.#deal();
      case "deal":
        return this.#deal();
      case "place":
        return this.#placeMidRoundBets();
      default:
        return Promise.all([this.#client.act({ action: control }), outlastDoubleTap()]);
    }
  }

  /** @param {readonly Bet[]} bets */
  #propose(bets) {
    this.#sweep();
    return this.#betting.propose(bets);
  }

  #sweep() {
    if (this.#client.openRound) return;
    this.#table.felt.notice.clear();
    this.#client.sweep();
  }

  #deal() {
    this.#draw();
    return this.#client.deal(this.#pending.bets);
  }

  async #placeMidRoundBets() {
    for (const { bet, seat, amount } of this.#pending.bets) {
      if (!(await this.#client.act({ action: bet, seat, amount }))) return;
    }
  }

  /** @param {Spot} spot */
  #offerAt(spot) {
    const offer = this.#client.openRound?.offers.find((each) => samePlace(each, spot));
    return this.#betting.isSwitchedOn(spot) ? offer : undefined;
  }

  /** @returns {{ mode: Mode, enabled: string[] }} */
  #controls() {
    const round = this.#client.openRound;
    const undo = this.#pending.canUndo ? ["undo"] : [];
    const hasChipsDown = this.#pending.bets.length > 0;
    if (round && round.phase !== "finished") {
      return { mode: round.phase, enabled: hasChipsDown ? ["undo", "place"] : round.legal };
    }
    if (hasChipsDown)
      return { mode: "betting", enabled: [...undo, "clear", "double-bets", "deal"] };
    return this.#betting.lastBets.length
      ? { mode: "again", enabled: [...undo, "rebet", "rebet-and-deal", "double-and-deal"] }
      : { mode: "betting", enabled: undo };
  }

  #draw() {
    const { dock, felt } = this.#table;
    const { openRound } = this.#client;
    for (const spot of felt.spots) {
      const offered = this.#offerAt(spot) !== undefined;
      const open = openRound ? offered : this.#betting.takesOpeningBet(spot);
      spot.element.disabled = dock.busy || !open;
      spot.element.classList.toggle("offered", offered && !dock.busy);
      spot.element.classList.toggle("switched-off", !this.#betting.isSwitchedOn(spot));
    }
    const chips = !openRound || openRound.offers.length > 0;
    dock.tray.offerGoldenChips(this.#client.goldenChips, !openRound);
    dock.show({ ...this.#controls(), chips });
    this.#deposit.disabled = dock.busy;
    this.#drawStakes();
  }

  #drawStakes() {
    const { felt } = this.#table;
    for (const spot of felt.spots) spot.showPlacing(this.#pending.on(spot));
    const isHeldUp = this.#client.openRound && this.#pending.bets.length > 0;
    felt.notice.prompt(isHeldUp ? UNPLACED : undefined);
    const staked = this.#client.staked + cashOf(this.#pending.bets);
    find("#total-bet").textContent = felt.money.figure(staked);
  }
}
