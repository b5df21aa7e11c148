// A private table: nothing happens there but in answer to the player.

/** @import { Bet, Round } from "../types.js" */
/** @import { Client } from "./controller.js" */
/** @import { Move } from "./moves.js" */
import * as api from "../api/api.js";
import * as commands from "../api/commands.js";
import { noteDeal, pledgeAgainst } from "../fairness/seeds.js";
import * as bus from "../table/event-bus.js";
import { currency, felt, game } from "../table/table.js";
import * as drawing from "./drawing.js";
import { sendMove } from "./moves.js";
import * as pending from "./pending-bets.js";
import { attempt } from "./refusals.js";
import * as wallet from "./wallet.js";

/** Another tab has moved the table on. */
const BEHIND = ["stale-step", "round-open", "round-over", "commitment-changed"];
export const WELCOME = { text: "Place your bets", detail: "Pick a chip, then tap a seat." };
const UNPLACED = { text: "Press Place bet, or Undo", detail: "Play waits for these chips." };

let nextCommitment = "";

/** @type {Client} */
export const privateClient = {
  resume,
  deal,
  act,
  openRound: drawing.openRound,
  takesBetOn: () => true,
  betsDown: () => [],
  takeBack: async () => true,
  prompt: () => (drawing.openRound() && pending.bets.length ? UNPLACED : undefined),
};

/** @param {Move} move */
async function act(move) {
  const round = drawing.openRound();
  return round !== null && attempt("move", () => sendMove(round, move).then(draw), catchUp);
}

/** @param {readonly Bet[]} bets */
function deal(bets) {
  async function send() {
    const pledge = await pledgeAgainst(nextCommitment);
    const table = { game: game.id, game_version: game.version, currency };
    const seeds = { client_seed: pledge.seed, commitment: pledge.commitment };
    const round = await commands.send("deal", "rounds", { ...table, bets, ...seeds });
    noteDeal(round, pledge);
    bus.emit("dealt", round);
    await draw(round);
  }
  return attempt("bets", send, catchUp);
}

/** Takes up whatever round is open at this table, as it stands. */
async function resume() {
  const unseen = await commands.resume();
  const me = await wallet.refresh();
  nextCommitment = me.next_commitment;
  await wallet.countGoldenChips();
  const ids = new Set([unseen?.id ?? [], drawing.openRound()?.id ?? [], me.open_rounds].flat());
  felt.motion.instant = true;
  try {
    for (const id of ids) {
      /** @type {Round} */
      const round = await api.get(`rounds/${id}`);
      if (round.game === game.id && !round.table) await draw(round);
    }
  } finally {
    felt.motion.instant = false;
  }
  bus.emit("resumed", null);
}

/** @param {string} code Of a refusal. */
async function catchUp(code) {
  if (code === "no-golden-chip") await resume();
  if (!BEHIND.includes(code)) return false;
  const wasOpen = drawing.openRound() !== null;
  await resume();
  const justVoided = wasOpen && drawing.shown?.voided; // The felt says so itself.
  if (!justVoided) felt.notice.warn("This table had moved on in another window.");
  return true;
}

/** @param {Round} round */
async function draw(round) {
  await drawing.draw(round);
  nextCommitment = round.next_commitment;
  if (!round.finished) bus.emit("waiting", round);
}
