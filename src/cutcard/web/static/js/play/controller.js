// What each control does, and which of them are open.

/** @import { Spot } from "../felt/parts/spot.js" */
/** @import { Saying } from "../felt/parts/notice.js" */
/** @import { Bet, Place, Round } from "../types.js" */
/** @import { Move } from "./moves.js" */
import * as commandNotice from "../api/command-notice.js";
import * as commands from "../api/commands.js";
import { samePlace } from "../felt/parts/spot.js";
import { find, findAll } from "../shared/dom.js";
import { tellOtherTabs, whenBehind } from "../shared/other-tabs.js";
import { sleep } from "../shared/time.js";
import * as bus from "../table/event-bus.js";
import { isOn } from "../table/settings.js";
import { felt, money } from "../table/table.js";
import * as betting from "./betting.js";
import * as dock from "./dock.js";
import * as drawing from "./drawing.js";
import { hasBetIn, isOwnTurn } from "./own-part.js";
import * as pending from "./pending-bets.js";
import { explain } from "./refusals.js";
import * as tray from "./tray.js";
import * as wallet from "./wallet.js";

/**
 * @typedef {object} Client What differs between a private table and a shared one. Each request
 *   answers whether the house accepted it, once the felt shows what came of it.
 * @property {() => Promise<void>} resume Takes in whatever happened elsewhere.
 * @property {(bets: readonly Bet[]) => Promise<boolean>} deal Sends the opening bets.
 * @property {(move: Move) => Promise<boolean>} act
 * @property {() => Round | null} openRound As far as the player can act on it.
 * @property {(place: Place) => boolean} takesBetOn Whether the player may open the betting there.
 * @property {() => Bet[]} betsDown Those that the house has accepted for the next deal.
 * @property {() => Promise<boolean>} takeBack Makes those pending again, to be changed.
 * @property {() => Saying | undefined} prompt
 */

/** What is said for the player when the setting named after a phase is off. */
const ANSWERS = { insurance: "decline-all", "last-call": "no-more-bets" };
/** The controls that change the opening bets. */
const EDITS = ["undo", "clear", "double-bets"];
/** In turbo a card can land between the two halves of a double tap, so a move takes this long. */
const DOUBLE_TAP_MS = 300;

/** There is none where the house has turned deposits off. */
const [topUp] = findAll(HTMLButtonElement, "#top-up");
/** @type {Client} */
let client;
let isBehind = false;
let hasNews = false;

dock.listen((control) => runPress(() => press(control)));
for (const spot of felt.spots) {
  spot.element.addEventListener("click", () => runPress(() => tap(spot)));
}
topUp?.addEventListener("click", () =>
  runPress(async () => (await wallet.topUp()) && tellOtherTabs()),
);
bus.on("settings", takeNews);
bus.on("changed", takeNews);
// The round's events put its chips on the felt. Those still to be sent stay pending.
bus.on("accepted", (round) => {
  keepOffered(round);
  betting.remember(round);
  drawStakes();
});
whenBehind(catchUp);

/** @param {Client} tableClient */
export function start(tableClient) {
  client = tableClient;
  void catchUp();
}

/** As if the player had pressed the button that sends them. */
export function sendPendingBets() {
  return runPress(deal);
}

/** @param {string} control */
async function press(control) {
  if (EDITS.includes(control) && !(await client.takeBack())) return;
  switch (control) {
    case "undo":
      return pending.undo();
    case "clear":
      return pending.change([]);
    case "double-bets":
      return propose(betting.doubled(pending.bets));
    case "rebet":
      return propose(lastBets());
    case "rebet-and-deal":
      return (await propose(lastBets())) && deal();
    case "double-and-deal":
      return (await propose(betting.doubled(lastBets()))) && deal();
    case "deal":
      return deal();
    case "place":
      return placeMidRoundBets();
    default:
      return Promise.all([client.act({ action: control }), sleep(DOUBLE_TAP_MS)]);
  }
}

/** @param {Spot} spot */
async function tap(spot) {
  if (!(await client.takeBack())) return;
  drawing.sweep();
  const goldenChip = tray.goldenChip();
  if (!goldenChip) return betting.addChip(spot, tray.cashChip(), offerAt(spot));
  await betting.addGoldenChip(spot, goldenChip);
  if (pending.on(spot)?.golden_chip) tray.pickCash();
}

/** @param {readonly Bet[]} bets */
function propose(bets) {
  drawing.sweep();
  return betting.propose(bets);
}

function deal() {
  drawControls();
  return client.deal(pending.bets);
}

async function placeMidRoundBets() {
  for (const { bet, seat, amount } of pending.bets) {
    if (!(await client.act({ action: bet, seat, amount }))) return;
  }
}

export function catchUp() {
  isBehind = dock.isBusy();
  return run(client.resume);
}

function takeNews() {
  hasNews = dock.isBusy();
  if (!hasNews) return void run(() => {});
  if (!client.openRound()) dropVoidChips();
  drawControls();
}

/** @param {() => unknown} work What the player has just asked for. */
function runPress(work) {
  return run(() => {
    commandNotice.tell("");
    commands.pressed();
    return work();
  });
}

/** @param {() => unknown} work One at a time, so that a second click cannot bet or draw twice. */
async function run(work) {
  if (dock.isBusy()) return;
  dock.setBusy(true);
  // Work that ends at once, like adding a chip, should not make the buttons blink.
  const greyOut = requestAnimationFrame(drawControls);
  try {
    await work();
    await applySettings();
  } catch (error) {
    await explain(error);
  } finally {
    cancelAnimationFrame(greyOut);
    commands.forget();
    dock.setBusy(false);
    drawControls();
    if (isBehind) void catchUp();
    else if (hasNews) takeNews();
  }
}

async function applySettings() {
  dropVoidChips();
  for (const [phase, action] of Object.entries(ANSWERS)) {
    const round = client.openRound();
    const isAsked = round?.phase === phase && round.legal.includes(action);
    if (!isAsked || pending.bets.length || isOn(phase)) continue;
    commands.pressed();
    await client.act({ action });
  }
}

/** Takes back pending chips that can no longer be sent, or that have been. */
function dropVoidChips() {
  const held = [undefined, ...wallet.goldenChips.map(({ id }) => id)];
  pending.keepOnly((bet) => betting.isSwitchedOn(bet) && held.includes(bet.golden_chip));
  const round = client.openRound();
  if (round) keepOffered(round);
  else pending.keepOnly((bet) => client.takesBetOn(bet) && !client.betsDown().length);
}

/** @param {Round} round */
function keepOffered({ offers }) {
  /** @param {Bet} bet */
  const isOffered = (bet) => offers.some((offer) => samePlace(offer, bet));
  const closed = pending.bets.filter((bet) => !isOffered(bet));
  pending.keepOnly(isOffered);
  if (closed.length) bus.emit("closed", closed);
}

/** @param {Place} place */
function takesOpeningBet(place) {
  return betting.takesOpeningBet(place) && client.takesBetOn(place);
}

function lastBets() {
  return betting.lastBets(takesOpeningBet);
}

/** @param {Spot} spot */
function offerAt(spot) {
  const offer = client.openRound()?.offers.find((each) => samePlace(each, spot));
  return betting.isSwitchedOn(spot) ? offer : undefined;
}

/** @returns {dock.State} */
function controls() {
  const round = client.openRound();
  const undo = pending.canUndo() ? ["undo"] : [];
  const hasChipsDown = pending.bets.length > 0;
  if (round ? !hasBetIn(round) : !felt.spots.some(takesOpeningBet)) {
    return { mode: "watching", enabled: [] };
  }
  if (round) {
    const mode = round.phase !== "finished" && isOwnTurn(round) ? round.phase : "waiting";
    const place = round.offers.length ? ["place"] : [];
    return { mode, enabled: hasChipsDown ? ["undo", ...place] : round.legal, free: round.free };
  }
  if (client.betsDown().length) return { mode: "betting", enabled: EDITS };
  if (hasChipsDown) return { mode: "betting", enabled: [...undo, "clear", "double-bets", "deal"] };
  return lastBets().length
    ? { mode: "again", enabled: [...undo, "rebet", "rebet-and-deal", "double-and-deal"] }
    : { mode: "betting", enabled: undo };
}

function drawControls() {
  const [round, busy] = [client.openRound(), dock.isBusy()];
  for (const spot of felt.spots) {
    const offered = offerAt(spot) !== undefined;
    spot.element.disabled = busy || !(round ? offered : takesOpeningBet(spot));
    spot.element.classList.toggle("offered", offered && !busy);
    spot.element.classList.toggle("switched-off", !betting.isSwitchedOn(spot));
  }
  const takesCash = !round || round.offers.length > 0;
  tray.show(wallet.goldenChips, { takesCash, takesGolden: !round });
  dock.show(controls());
  if (topUp) topUp.disabled = busy;
  drawStakes();
}

function drawStakes() {
  for (const spot of felt.spots) spot.showPlacing(pending.on(spot));
  felt.notice.prompt(client.prompt());
  const unplayed = betting.cashOf([...client.betsDown(), ...pending.bets]);
  find("#total-bet").textContent = money.figure(drawing.staked + unplayed);
}
