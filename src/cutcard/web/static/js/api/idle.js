// The house knows how a round ends before the cards are drawn, so it is asked between plays.

import { get } from "./api.js";

/** It is marked busy from a press until the last card is down. The lobby has none. */
const dock = document.querySelector("#dock");
/** @type {(() => void)[]} */
const waiting = [];
let changes = 0;

const watcher = new MutationObserver(() => {
  changes++;
  for (const wake of waiting.splice(0)) wake();
});
if (dock) watcher.observe(dock, { attributeFilter: ["aria-busy"] });

export function isIdle() {
  return !dock || dock.ariaBusy === "false";
}

/** @param {string} route Asked again if play went on, so that it tells no more than the felt. */
export async function getWhenIdle(route) {
  for (;;) {
    while (!isIdle()) await new Promise((wake) => waiting.push(() => wake(null)));
    const before = changes;
    const answer = await get(route);
    if (changes === before) return answer;
  }
}
