/** @import { Round } from "../types.js" */
import * as commands from "../api/commands.js";
import * as bus from "../table/event-bus.js";

/** @typedef {{ action: string, seat?: number | null, amount?: number }} Move A bet has an amount. */

/**
 * @param {Round} round
 * @param {Move} move
 * @returns {Promise<Round>}
 */
export async function sendMove(round, move) {
  const [name, route] = [move.amount ? "bet" : "move", `rounds/${round.id}/actions`];
  const after = await commands.send(name, route, { step: round.step, ...move });
  bus.emit("chosen", { round, action: move.action });
  return after;
}
