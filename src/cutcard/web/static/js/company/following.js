// Takes in what the stream and the replies say of the table.

/** @import { Round, SharedTable, WatchedRound } from "../types.js" */
import * as api from "../api/api.js";
import { hasBetIn } from "../play/own-part.js";
import { explain } from "../play/refusals.js";
import * as wallet from "../play/wallet.js";
import { game } from "../table/table.js";
import * as showing from "./showing.js";
import * as state from "./state.js";
import { Stream } from "./stream.js";

const NO_PART = { step: 0, legal: [], free: [], offers: [], staked: 0, returned: 0 };

const stream = new Stream(`${api.connection.api}/${state.ROUTE}/events`, { onOpen, onEvent });
let isFollowing = false;
let hasHeard = false;
let isOver = false;

/** Asks for what the stream does not tell: the balance, and who the player is at this table. */
export async function refresh() {
  const [table] = await Promise.all([askTable(), wallet.refresh(), wallet.countGoldenChips()]);
  return table;
}

/** Settles once the felt shows the table as it stands. */
export async function start() {
  if (isFollowing) return;
  isFollowing = true;
  void stream.follow().then(end).catch(explain);
  await showing.catchUp(heardAll);
}

/** @returns {Promise<SharedTable>} */
async function askTable() {
  return noteReply(await api.get(state.ROUTE));
}

/** @param {SharedTable} table */
export function noteReply(table) {
  stream.expect(table.version);
  const isNews = table.version !== state.table?.version || table.you !== state.you;
  if (isNews) state.noteTable(table);
  return table;
}

function onOpen() {
  if (hasHeard) showing.catchUp(() => refresh().then(heardAll)).catch(explain);
}

async function end() {
  isOver = true;
  await askTable();
}

function heardAll() {
  const version = state.table?.version ?? 0;
  return state.until(() => isOver || stream.version >= version);
}

/** @param {SharedTable} table */
function onEvent(table) {
  const known = state.table?.players.map(({ player }) => player);
  const hasNewcomer = table.players.some(({ player }) => !known?.includes(player));
  // It may be this player, in another window.
  if (hasNewcomer && state.you === null) askTable().catch(explain);
  if (table.play) {
    const round = ownView(table.play);
    if (hasHeard || isOfInterest(round)) showing.show(round);
    else showing.skip(round);
  }
  hasHeard = true;
  state.noteTable(table);
}

/** @param {Round} round The latest, when the page is opened. It may be long over. */
function isOfInterest(round) {
  return !round.finished || (hasBetIn(round) && round.game_version === game.version);
}

/**
 * @param {WatchedRound} play
 * @returns {Round}
 */
function ownView({ players, ...play }) {
  const part = players.find(({ player }) => player === state.you);
  return { ...play, ...NO_PART, ...part, balance: NaN };
}
