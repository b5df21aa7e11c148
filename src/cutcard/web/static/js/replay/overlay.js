// Shows a recorded round in place of the live table. It draws on a spare felt, so the live one is
// just as it was when the player comes back, in mid-round too. A showing has its own entry in the
// browser's history, so that Back ends it.

/** @import { Recording } from "./replay.js" */
import { find } from "../shared/dom.js";
import { menu } from "../table/menu.js";
import { felt } from "../table/table.js";
import { loadReplay, showBanner } from "./replay.js";

/** @type {AbortController | undefined} */
let showing;

find("#leave-replay").addEventListener("click", leave);
// Forward leads to the entry of a showing that is over.
addEventListener("popstate", ({ state }) => state?.isShowing && history.back());

export function isOpen() {
  return showing?.signal.aborted === false;
}

/**
 * @param {Recording} recording
 * @param {{ title: string, detail: string, who?: string }} banner
 * @returns {Promise<void>} Settles when the player goes back to the table.
 */
export function show(recording, banner) {
  menu.close();
  history.pushState({ ...history.state, isShowing: true }, "");
  const own = (showing = new AbortController());
  const spare = felt.spare();
  felt.root.replaceWith(spare.root);
  document.body.classList.add("watching");
  showBanner(banner);
  void loadReplay(spare, recording, banner.who, own.signal).play();
  own.signal.addEventListener("abort", () => {
    spare.root.replaceWith(felt.root);
    document.body.classList.remove("watching");
    find("#open-menu").focus();
  });
  return new Promise((done) =>
    addEventListener("popstate", () => done(own.abort()), { once: true }),
  );
}

export function leave() {
  if (!isOpen()) return;
  showing?.abort();
  history.back();
}
