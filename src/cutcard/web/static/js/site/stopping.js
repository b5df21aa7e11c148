// The site can stop play between two rounds, for a reality check.

/** @import { Client } from "../play/controller.js" */
import * as bus from "../table/event-bus.js";
import { stopWaiting } from "./cashier.js";
import { on, site, tell } from "./messages.js";

const PAUSED = { text: "Play is paused", detail: `${site.name} will start it again.` };

/**
 * @param {Client} client
 * @returns {Client} One that takes no new bet while the site says so.
 */
export function stoppable(client) {
  /** @type {"playing" | "stopping" | "stopped"} */
  let state = "playing";
  /** @param {typeof state} next */
  function become(next) {
    state = next;
    bus.emit("changed", null);
  }
  on("stop", () => {
    if (state === "stopped") return tell("stopped");
    if (!client.openRound()) stopWaiting();
    become("stopping");
  });
  on("resume", () => become("playing"));
  // The dock says this once the last card and chip have come to rest.
  document.addEventListener("ready", () => {
    if (state !== "stopping" || client.openRound()) return;
    become("stopped");
    tell("stopped");
  });
  return {
    ...client,
    deal: async (bets) => state === "playing" && client.deal(bets),
    takesBetOn: (place) => state !== "stopped" && client.takesBetOn(place),
    prompt: () => (state === "stopped" ? PAUSED : client.prompt()),
  };
}
