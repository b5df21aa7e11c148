// The house knows how a round ends before the cards are drawn, so it is asked between plays.

import { get } from "./api.js";

/** It is marked busy from a press until the last card is down. The lobby has none. */
const dock = document.querySelector("#dock");
let nextChange = Promise.withResolvers();

const watcher = new MutationObserver(() => {
  nextChange.resolve(null);
  nextChange = Promise.withResolvers();
});
if (dock) watcher.observe(dock, { attributeFilter: ["aria-busy", "data-drawing"] });

export function isIdle() {
  return !dock || dock.matches("[aria-busy=false]:not([data-drawing])");
}

/** @param {string} route Asked again if play went on, so that it tells no more than the felt. */
export async function getWhenIdle(route) {
  for (;;) {
    while (!isIdle()) await nextChange.promise;
    const before = nextChange;
    const answer = await get(route);
    if (nextChange === before) return answer;
  }
}
