/** @import { Api } from "../api/api.js" */
/** @import { Commands } from "../api/commands.js" */
/** @import { Felt } from "../felt/felt.js" */
/** @import { EventBus } from "../table/event-bus.js" */
/** @import { Bet, Game, Grant, Round, Shoe } from "../types.js" */
/** @import { WalletView } from "./wallet.js" */
import { Refusal } from "../api/api.js";
import { EXPIRED } from "../api/commands.js";
import { noteDeal, pledgeAgainst } from "../fairness/seeds.js";
import { paint } from "../felt/events/painters.js";
import { sumUp } from "../felt/events/payout.js";
import { tellOtherTabs } from "../shared/other-tabs.js";

const READING_MS = 2000;
const SHUFFLE_MS = 700;
/** Another tab has moved the table on. */
const BEHIND = ["stale-step", "round-open", "round-over", "commitment-changed"];
/** This page was drawn for rules, or a session, that the server no longer has. */
const OUT_OF_DATE = ["rules-changed", "no-such-game", "no-such-currency", "bad-csrf-token"];
/** The page has checked the opening bets against its limits, so those must have changed. */
const LIMITS_CHANGED = ["below-limit", "above-limit", "above-table-limit"];
const CUT_CARD_OUT = { text: "The cut card is out", detail: "The next round starts a new shoe." };
const NEW_SHOE = { text: "A new shoe" };

/** @param {Shoe} shoe One without is shuffled every round, which is not news. */
function hasCutCard(shoe) {
  return shoe.cut_card > 0;
}

/** Carries the player's requests to the house, and keeps the felt in step with its answers. */
export class RoundClient {
  /** @type {Round | null} The round on the felt, which may be over. */
  round = null;
  /** What the house has taken for that round, known before its cards are drawn. */
  staked = 0;
  /** @type {Grant[]} Those that can be staked at this table. */
  goldenChips = [];
  /** @type {(round: Round) => void} Called with each answer, before anything is drawn. */
  onAccepted = () => {};
  #nextCommitment = "";
  #api;
  #commands;
  #game;
  #felt;
  #wallet;
  #bus;

  /** @param {{ api: Api, commands: Commands, game: Game, felt: Felt, wallet: WalletView, bus: EventBus }} table */
  constructor({ api, commands, game, felt, wallet, bus }) {
    this.#bus = bus;
    this.#api = api;
    this.#commands = commands;
    this.#game = game;
    this.#felt = felt;
    this.#wallet = wallet;
  }

  get openRound() {
    return this.round?.finished === false ? this.round : null;
  }

  /** Takes up whatever round is open at this table, as it stands. */
  async resume() {
    const unseen = await this.#commands.resume();
    const me = await this.#api.me();
    this.#wallet.show(me.balance);
    this.#nextCommitment = me.next_commitment;
    await this.#countGoldenChips();
    const ids = new Set([unseen?.id ?? [], this.openRound?.id ?? [], me.open_rounds].flat());
    this.#felt.motion.instant = true;
    try {
      for (const id of ids) {
        const round = await this.#api.round(id);
        if (round.game === this.#game.id) await this.#follow(round);
      }
    } finally {
      this.#felt.motion.instant = false;
    }
    this.#bus.emit("resumed", null);
  }

  /** @param {readonly Bet[]} bets */
  deal(bets) {
    return this.#request(async () => {
      const pledge = await pledgeAgainst(this.#nextCommitment);
      const round = await this.#commands.deal(this.#game, bets, pledge);
      noteDeal(round, pledge);
      this.#bus.emit("dealt", round);
      return round;
    });
  }

  /** @param {Parameters<Commands["act"]>[1]} action */
  async act(action) {
    const round = this.openRound;
    if (!round) return false;
    return this.#request(async () => {
      const after = await this.#commands.act(round, action);
      this.#bus.emit("chosen", { round, ...action });
      return after;
    });
  }

  /** Clears a finished round away. */
  sweep() {
    if (!this.round?.finished) return;
    const { shoe } = this.round;
    this.round = null;
    this.staked = 0;
    this.#felt.clear();
    this.#bus.emit("swept", null);
    if (hasCutCard(shoe) && shoe.server_seed) this.#felt.notice.say(CUT_CARD_OUT);
  }

  /**
   * @param {() => Promise<Round>} send
   * @returns {Promise<boolean>} Whether the house accepted it.
   */
  async #request(send) {
    try {
      await this.#follow(await send());
      tellOtherTabs();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.missing)
        return (await this.#wallet.offerDeposit(error.missing)) && this.#request(send);
      if (BEHIND.includes(error.code)) {
        const wasOpen = this.openRound !== null;
        await this.resume();
        const justVoided = wasOpen && this.round?.voided; // The felt says so itself.
        if (!justVoided) this.#felt.notice.warn("This table had moved on in another window.");
        return false;
      }
      if (error.code === "no-golden-chip") await this.resume();
      await this.explain(error);
      return false;
    }
  }

  /** @param {Refusal} refusal */
  async explain({ code, message }) {
    if (code === EXPIRED) return; // The player has been told.
    const newLimits = !this.openRound && LIMITS_CHANGED.includes(code);
    // A browser that keeps no cookie is a stranger from the first, and would reload for ever.
    if (code === "not-signed-in" && !this.#nextCommitment) {
      this.#felt.notice.say({ text: "Allow cookies for this site, then reload the page" });
    } else if (code === "not-signed-in") await this.#reload("You are no longer signed in here");
    else if (newLimits || OUT_OF_DATE.includes(code)) await this.#reload();
    else if (code === "loss-limit") this.#bus.emit("limited", message);
    else this.#felt.notice.warn(message);
  }

  /** @param {Round} round */
  async #follow(round) {
    // The house can take a cut card away, or put it back, under the same version of the rules.
    const pageHasCutCard = this.#game.table.penetration > 0;
    const isOtherShuffle = !round.finished && hasCutCard(round.shoe) !== pageHasCutCard;
    if (round.game_version !== this.#game.version || isOtherShuffle) await this.#reload();
    const felt = this.#felt;
    const drawn = this.round?.id === round.id ? this.round.events.length : 0;
    const toCome = round.events.slice(drawn);
    const newChipEvents = toCome.some((event) => "golden_chip" in event && event.golden_chip);
    const isNewShoe = drawn === 0 && hasCutCard(round.shoe) && round.shoe.rounds_before === 0;
    if (isNewShoe) await this.#bringNewShoe(round.shoe);
    this.staked = round.staked;
    this.#wallet.showBefore(round.balance, toCome);
    this.onAccepted(round);
    if (drawn === 0) felt.clear();
    for (let event = toCome.shift(); event; event = toCome.shift()) {
      await paint(felt, event);
      this.#wallet.showBefore(round.balance, toCome);
    }
    this.round = round;
    this.#nextCommitment = round.next_commitment;
    felt.shoe.show(round.shoe);
    if (round.finished) sumUp(felt, round);
    this.#bus.emit(round.finished ? "shown" : "waiting", round);
    if (newChipEvents) await this.#countGoldenChips();
  }

  /** @param {Shoe} shoe */
  async #bringNewShoe(shoe) {
    const felt = this.#felt;
    felt.notice.say(NEW_SHOE);
    felt.shoe.show({ ...shoe, cards_dealt: 0 });
    felt.play("shuffle");
    await felt.motion.pause(SHUFFLE_MS);
    felt.notice.clear();
  }

  async #countGoldenChips() {
    this.goldenChips = await this.#api.goldenChips(this.#game);
  }

  /** @returns {Promise<never>} */
  #reload(text = "This table has changed. Loading it again…") {
    this.#felt.notice.say({ text });
    return new Promise(() => setTimeout(() => location.reload(), READING_MS));
  }
}
