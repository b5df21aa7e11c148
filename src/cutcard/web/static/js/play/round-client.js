// Sends the player's moves to the house, and keeps the felt in step with its answers.

/** @import { Refusal } from "../shared/request.js" */
/** @import { Bet, Grant, Round, Shoe, TableEvent } from "../types.js" */
import * as api from "../api/api.js";
import * as commands from "../api/commands.js";
import { noteDeal, pledgeAgainst } from "../fairness/seeds.js";
import { paint } from "../felt/events/painters.js";
import { sumUp } from "../felt/events/payout.js";
import { tellOtherTabs } from "../shared/other-tabs.js";
import { asRefusal } from "../shared/request.js";
import * as bus from "../table/event-bus.js";
import { currency, felt, game } from "../table/table.js";
import * as wallet from "./wallet.js";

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

/** @type {Round | null} The round on the felt, which may be over. */
let shown = null;
/** What the house has taken for that round, known before its cards are drawn. */
export let staked = 0;
/** @type {Grant[]} Those that can be staked at this table, the soonest to expire first. */
export let goldenChips = [];
let nextCommitment = "";

export function openRound() {
  return shown?.finished === false ? shown : null;
}

/** @param {{ action: string, seat?: number | null, amount?: number }} move */
export async function act(move) {
  const round = openRound();
  if (!round) return false;
  return request(async () => {
    const [name, route] = [move.amount ? "bet" : "move", `rounds/${round.id}/actions`];
    const after = await commands.send(name, route, { step: round.step, ...move });
    bus.emit("chosen", { round, action: move.action });
    return after;
  });
}

/** @param {readonly Bet[]} bets */
export function deal(bets) {
  return request(async () => {
    const pledge = await pledgeAgainst(nextCommitment);
    const table = { game: game.id, game_version: game.version, currency };
    const seeds = { client_seed: pledge.seed, commitment: pledge.commitment };
    const round = await commands.send("deal", "rounds", { ...table, bets, ...seeds });
    noteDeal(round, pledge);
    bus.emit("dealt", round);
    return round;
  });
}

/** Takes up whatever round is open at this table, as it stands. */
export async function resume() {
  const unseen = await commands.resume();
  const me = await wallet.refresh();
  nextCommitment = me.next_commitment;
  await countGoldenChips();
  const ids = new Set([unseen?.id ?? [], openRound()?.id ?? [], me.open_rounds].flat());
  felt.motion.instant = true;
  try {
    for (const id of ids) {
      const round = await api.get(`rounds/${id}`);
      if (round.game === game.id) await draw(round);
    }
  } finally {
    felt.motion.instant = false;
  }
  bus.emit("resumed", null);
}

/** Between rounds, clears away the notice and the last round. */
export function sweep() {
  if (openRound()) return;
  felt.notice.clear();
  if (!shown) return;
  felt.clear();
  if (hasCutCard(shown.shoe) && shown.shoe.server_seed) felt.notice.say(CUT_CARD_OUT);
  shown = null;
  staked = 0;
}

/**
 * @param {() => Promise<Round>} send
 * @returns {Promise<boolean>} Whether the house accepted it.
 */
async function request(send) {
  try {
    await draw(await send());
    tellOtherTabs();
    return true;
  } catch (error) {
    const refusal = asRefusal(error);
    if (refusal.missing) return (await wallet.offerDeposit(refusal.missing)) && request(send);
    if (BEHIND.includes(refusal.code)) {
      const wasOpen = openRound() !== null;
      await resume();
      const justVoided = wasOpen && shown?.voided; // The felt says so itself.
      if (!justVoided) felt.notice.warn("This table had moved on in another window.");
      return false;
    }
    if (refusal.code === "no-golden-chip") await resume();
    await explain(refusal);
    return false;
  }
}

/** @param {Refusal} refusal */
export async function explain({ code, message }) {
  if (code === commands.EXPIRED) return; // The player has been told.
  const newLimits = !openRound() && LIMITS_CHANGED.includes(code);
  // A browser that keeps no cookie is a stranger from the first, and would reload for ever.
  if (code === "not-signed-in" && !nextCommitment) {
    felt.notice.say({ text: "Allow cookies for this site, then reload the page" });
  } else if (code === "not-signed-in") await reload("You are no longer signed in here");
  else if (newLimits || OUT_OF_DATE.includes(code)) await reload();
  else if (code === "loss-limit") bus.emit("limited", message);
  else felt.notice.warn(message);
}

/** @param {Round} round Those of its events that are not on the felt yet are painted. */
async function draw(round) {
  // The house can take a cut card away, or put it back, under the same version of the rules.
  const pageHasCutCard = game.table.penetration > 0;
  const isOtherShuffle = !round.finished && hasCutCard(round.shoe) !== pageHasCutCard;
  if (round.game_version !== game.version || isOtherShuffle) await reload();
  const drawn = shown?.id === round.id ? shown.events.length : 0;
  const toCome = round.events.slice(drawn);
  const newChipEvents = toCome.some((event) => "golden_chip" in event && event.golden_chip);
  const isNewShoe = drawn === 0 && hasCutCard(round.shoe) && round.shoe.rounds_before === 0;
  if (isNewShoe) await bringNewShoe(round.shoe);
  staked = round.staked;
  wallet.show(round.balance - paidBy(toCome));
  bus.emit("accepted", round);
  if (drawn === 0) felt.clear();
  for (let event = toCome.shift(); event; event = toCome.shift()) {
    await paint(felt, event);
    wallet.show(round.balance - paidBy(toCome));
  }
  shown = round;
  nextCommitment = round.next_commitment;
  felt.showShoe(round.shoe);
  if (round.finished) sumUp(felt, round);
  bus.emit(round.finished ? "shown" : "waiting", round);
  if (newChipEvents) await countGoldenChips();
}

/** @param {TableEvent[]} events Until they are drawn, the balance must not give them away. */
function paidBy(events) {
  return events.reduce((sum, event) => sum + (event.type === "settled" ? event.returned : 0), 0);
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

async function countGoldenChips() {
  /** @type {Grant[]} */
  const held = await api.get("golden-chips");
  goldenChips = held.filter((each) => each.currency === currency && each.games.includes(game.id));
}

/** @returns {Promise<never>} */
function reload(text = "This table has changed. Loading it again…") {
  felt.notice.say({ text });
  return new Promise(() => setTimeout(() => location.reload(), READING_MS));
}
