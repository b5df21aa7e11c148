// The latest that the house has said of the shared table. The felt may be some way behind it.

/** @import { Round, SharedTable } from "../types.js" */
import * as bus from "../table/event-bus.js";
import { felt, setup } from "../table/table.js";

export const ROUTE = `tables/${setup.table}`;

/** @type {SharedTable | undefined} */
export let table;
/** @type {number | null} */
export let you = null;
/** @type {Round | undefined} The latest round, as this player sees it. */
export let round;

/** @param {SharedTable} news From a reply or from the stream, which may overtake each other. */
export function noteTable(news) {
  you = news.you ?? you;
  if (!table || news.version >= table.version) table = news;
  bus.emit("changed", null);
}

/**
 * @param {Round} news
 * @returns {boolean} False if a later state of that round is known.
 */
export function noteRound(news) {
  if (round && isBehind(news, round)) return false;
  round = news;
  return true;
}

/**
 * A decision such as declining insurance adds no event, but it does move the player's step.
 *
 * @param {Round} one
 * @param {Round} other
 */
export function isBehind(one, other) {
  const hasFewerEvents = one.events.length < other.events.length;
  const isEarlier = hasFewerEvents || one.step < other.step || (other.finished && !one.finished);
  return one.id === other.id && isEarlier;
}

/** The player's own entry, if they are seated. */
export function me() {
  return table?.players.find(({ player }) => player === you);
}

export function isOpen() {
  return table?.phase === "betting" || table?.phase === "playing";
}

export function hasFreeSeat() {
  const taken = table?.players.flatMap(({ seats }) => seats) ?? [];
  return felt.spots.some(({ seat }) => seat !== null && !taken.includes(seat));
}

/** @param {() => unknown} holds It is asked again at every change. */
export async function until(holds) {
  while (!holds()) await bus.next("changed");
}

/** As `GET /seeds` gives them for a private table. */
export async function seeds() {
  await until(() => table);
  const shoe = round && !round.shoe.server_seed ? { ...round.shoe, last_round: round.id } : null;
  return { shoe, next_commitment: table?.next_commitment ?? "" };
}
