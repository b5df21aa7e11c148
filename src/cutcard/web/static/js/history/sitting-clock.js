// The time played and the net result, as the house counts them across tabs and tables.

/** @import { SittingSoFar } from "../types.js" */
import { getWhenIdle } from "../api/idle.js";
import { find, findAll } from "../shared/dom.js";
import { outcomeOf } from "../shared/money.js";
import { asRefusal } from "../shared/request.js";
import { duration } from "../shared/time.js";
import * as bus from "../table/event-bus.js";
import { currency, money } from "../table/table.js";

const TICK_MS = 5000;

/** @type {SittingSoFar | undefined} */
export let sitting;
/** By this browser's clock, which need not agree with the server's. */
export let startedAt = Infinity;
let endsAt = Infinity;
let isAsking = false;

bus.on("resumed", refresh);
bus.on("shown", refresh);
bus.on("dealt", () => startedAt === Infinity && refresh());
setInterval(() => (Date.now() > endsAt ? refresh() : draw()), TICK_MS);

export async function refresh() {
  if (isAsking) return;
  isAsking = true;
  try {
    const { seconds, ends_in_s } = (sitting = await getWhenIdle(`sitting?currency=${currency}`));
    startedAt = seconds === null ? Infinity : Date.now() - seconds * 1000;
    endsAt = Date.now() + (ends_in_s ?? Infinity) * 1000;
    draw();
  } catch (error) {
    asRefusal(error); // The table's own next request deals with it.
  } finally {
    isAsking = false;
  }
}

function draw() {
  if (!sitting) return;
  const time = duration(Math.max(Math.floor((Date.now() - startedAt) / 60_000), 0));
  const net = money.signed(sitting.net);
  const figures = { time, net, rounds: sitting.rounds.toLocaleString("en") };
  for (const [name, text] of Object.entries(figures)) {
    const places = findAll(HTMLElement, `#sitting-${name}, [data-sitting="${name}"]`);
    for (const place of places) place.textContent = text;
  }
  for (const each of findAll(HTMLElement, "#sitting, [data-sitting=net]")) {
    each.dataset.outcome = outcomeOf(sitting.net);
  }
  find("#sitting").ariaLabel = `${time} ${net}: time played and net result. Open history`;
  find("#sitting").hidden = false;
  bus.emit("tick", null);
}
