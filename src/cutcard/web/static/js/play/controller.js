// What each control does, and which of them are open.

/** @import { Spot } from "../felt/parts/spot.js" */
/** @import { Bet } from "../types.js" */
import * as commandNotice from "../api/command-notice.js";
import * as commands from "../api/commands.js";
import { samePlace } from "../felt/parts/spot.js";
import { find, findAs } from "../shared/dom.js";
import { tellOtherTabs, whenBehind } from "../shared/other-tabs.js";
import { Refusal } from "../shared/request.js";
import { sleep } from "../shared/time.js";
import * as bus from "../table/event-bus.js";
import { isOn } from "../table/settings.js";
import { felt, money } from "../table/table.js";
import * as betting from "./betting.js";
import * as dock from "./dock.js";
import * as pending from "./pending-bets.js";
import * as client from "./round-client.js";
import * as tray from "./tray.js";
import * as wallet from "./wallet.js";

/** What is said for the player when the setting named after a phase is off. */
const ANSWERS = { insurance: "decline-all", "last-call": "no-more-bets" };
const UNPLACED = { text: "Press Place bet, or Undo", detail: "Play waits for these chips." };
/** In turbo a card can land between the two halves of a double tap, so a move takes this long. */
const DOUBLE_TAP_MS = 300;

const deposit = findAs(HTMLButtonElement, "#open-deposit");
let isBehind = false;

dock.listen((control) => runPress(() => press(control)));
for (const spot of felt.spots) {
  spot.element.addEventListener("click", () => runPress(() => tap(spot)));
}
deposit.addEventListener("click", () =>
  runPress(async () => (await wallet.offerDeposit()) && tellOtherTabs()),
);
bus.on("settings", () => run(() => {}));
// The round's events put its chips on the felt. Those still to be sent stay pending.
bus.on("accepted", (round) => {
  pending.keepOnly((bet) => round.offers.some((offer) => samePlace(offer, bet)));
  betting.remember(round);
  drawStakes();
});
whenBehind(catchUp);
felt.notice.say({ text: "Place your bets", detail: "Pick a chip, then tap a seat." });
void catchUp();

/** @param {string} control */
async function press(control) {
  switch (control) {
    case "undo":
      return pending.undo();
    case "clear":
      return pending.change([]);
    case "double-bets":
      return propose(betting.doubled(pending.bets));
    case "rebet":
      return propose(betting.lastBets());
    case "rebet-and-deal":
      return (await propose(betting.lastBets())) && deal();
    case "double-and-deal":
      return (await propose(betting.doubled(betting.lastBets()))) && deal();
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
  client.sweep();
  const goldenChip = tray.goldenChip();
  if (!goldenChip) return betting.addChip(spot, tray.cashChip(), offerAt(spot));
  await betting.addGoldenChip(spot, goldenChip);
  if (pending.on(spot)?.golden_chip) tray.pickCash();
}

/** @param {readonly Bet[]} bets */
function propose(bets) {
  client.sweep();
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

function catchUp() {
  isBehind = dock.isBusy();
  return run(client.resume);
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
    if (error instanceof Refusal) return await client.explain(error);
    felt.notice.warn("Something went wrong. Reload the page to carry on.");
    reportError(error);
  } finally {
    cancelAnimationFrame(greyOut);
    commands.forget();
    dock.setBusy(false);
    drawControls();
    if (isBehind) void catchUp();
  }
}

async function applySettings() {
  const held = [undefined, ...client.goldenChips.map(({ id }) => id)];
  pending.keepOnly((bet) => betting.isSwitchedOn(bet) && held.includes(bet.golden_chip));
  for (const [phase, action] of Object.entries(ANSWERS)) {
    if (client.openRound()?.phase !== phase || pending.bets.length || isOn(phase)) continue;
    commands.pressed();
    await client.act({ action });
  }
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
  if (round && round.phase !== "finished") {
    const enabled = hasChipsDown ? ["undo", "place"] : round.legal;
    return { mode: round.phase, enabled, free: round.free };
  }
  if (hasChipsDown) return { mode: "betting", enabled: [...undo, "clear", "double-bets", "deal"] };
  return betting.lastBets().length
    ? { mode: "again", enabled: [...undo, "rebet", "rebet-and-deal", "double-and-deal"] }
    : { mode: "betting", enabled: undo };
}

function drawControls() {
  const [round, busy] = [client.openRound(), dock.isBusy()];
  for (const spot of felt.spots) {
    const offered = offerAt(spot) !== undefined;
    spot.element.disabled = busy || !(round ? offered : betting.takesOpeningBet(spot));
    spot.element.classList.toggle("offered", offered && !busy);
    spot.element.classList.toggle("switched-off", !betting.isSwitchedOn(spot));
  }
  const takesCash = !round || round.offers.length > 0;
  tray.show(client.goldenChips, { takesCash, takesGolden: !round });
  dock.show(controls());
  deposit.disabled = busy;
  drawStakes();
}

function drawStakes() {
  for (const spot of felt.spots) spot.showPlacing(pending.on(spot));
  felt.notice.prompt(client.openRound() && pending.bets.length ? UNPLACED : undefined);
  find("#total-bet").textContent = money.figure(client.staked + betting.cashOf(pending.bets));
}
