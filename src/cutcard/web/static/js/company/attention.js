// Calls a player back who is in another tab, or behind a dialog, while their clock runs.

import { mention } from "../api/command-notice.js";
import { isOwnTurn } from "../play/own-part.js";
import * as overlay from "../replay/overlay.js";
import { copyOf, find, setText } from "../shared/dom.js";
import * as bus from "../table/event-bus.js";
import { menu } from "../table/menu.js";
import { isMoving } from "./client.js";
import * as clocks from "./clocks.js";
import * as state from "./state.js";
import { TOO_LATE } from "./wording.js";

/** How far this page's reckoning of the house's time may be behind. */
const SLACK_MS = 1000;

const { title } = document;
const recall = copyOf("#recall");
/** The decision that the player's clock last ran for, and its end by `performance.now()`. */
let turn = { step: "", endsAt: Infinity };

recall.addEventListener("click", () => {
  recall.closest("dialog")?.close();
  if (!overlay.isOpen()) return;
  // A replay ends in the History that it was started from.
  addEventListener("popstate", () => setTimeout(() => menu.close()), { once: true });
  overlay.leave();
});
bus.on("chosen", () => (turn.endsAt = Infinity));
bus.on("changed", () => {
  const [now, leftMs] = [performance.now(), clocks.msToDecide()];
  const step = `${state.round?.id} ${state.round?.step}`;
  const hasRunOut = step !== turn.step && turn.endsAt < now + SLACK_MS;
  if (hasRunOut && !isMoving) mention(TOO_LATE.decision);
  if (step !== turn.step || leftMs < Infinity) turn = { step, endsAt: now + leftMs };
  call();
});

export function call() {
  const words = wanted();
  setText(find("title"), words ? `${words} · ${title}` : title);
  const cover = document.querySelector("dialog:modal, .watching .delays");
  if (!words || !cover) return recall.remove();
  if (recall.parentElement !== cover) cover.append(recall);
  setText(find("button", recall), `${words}: back to the table`);
}

function wanted() {
  if (!state.isOpen()) return "";
  if (state.round && isOwnTurn(state.round)) return "Your turn";
  return clocks.msToBet() < Infinity && !state.me()?.bets.length ? "Time to bet" : "";
}
