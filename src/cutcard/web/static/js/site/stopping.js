// The site can stop play between two rounds, for a reality check.

/** @import { Client } from "../play/controller.js" */
import * as bus from "../table/event-bus.js";
import { stopWaiting } from "./cashier.js";
import { on, site, tell } from "./messages.js";

/** The last result stays in view for this long, before the site covers it. */
const READING_MS = 2000;
const PAUSED = { text: "Play is paused", detail: `${site.name} will start it again.` };

/**
 * @param {Client} client
 * @returns {Client} One that takes no new bet while the site says so.
 */
export function stoppable(client) {
  /** @type {"playing" | "stopping" | "stopped"} */
  let state = "playing";
  let timer = 0;
  let readBy = 0;
  /** @param {typeof state} next */
  function become(next) {
    clearTimeout(timer);
    state = next;
    bus.emit("changed", null);
    if (next === "stopped") tell("stopped");
  }
  bus.on("shown", () => (readBy = performance.now() + READING_MS));
  on("stop", () => {
    if (state === "stopped") return tell("stopped");
    if (!client.openRound()) stopWaiting();
    become("stopping");
  });
  on("resume", () => become("playing"));
  // The dock says this once the last card and chip have come to rest.
  document.addEventListener("ready", () => {
    if (state !== "stopping" || client.openRound()) return;
    clearTimeout(timer);
    timer = setTimeout(become, readBy - performance.now(), "stopped");
  });
  return {
    ...client,
    deal: async (bets) => state === "playing" && client.deal(bets),
    takesBetOn: (place) => state === "playing" && client.takesBetOn(place),
    prompt: () => (state === "stopped" ? PAUSED : client.prompt()),
  };
}
