/** @import { Money } from "./money.js" */

const MOMENT = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** @param {string} iso Written in the player's own time zone. */
export function moment(iso) {
  const at = new Date(iso);
  const isOld = at.getFullYear() < new Date().getFullYear();
  return isOld ? MOMENT.format(at).replace(/,| at/, ` ${at.getFullYear()},`) : MOMENT.format(at);
}

/** @param {number} minutes */
export function duration(minutes) {
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h ${String(minutes % 60).padStart(2, "0")}`;
}

/**
 * @param {Money} money
 * @param {number} net
 */
export function signed(money, net) {
  return net ? money.result(net) : money.figure(0);
}

/** @param {number} net */
export function outcomeOf(net) {
  return net > 0 ? "win" : net < 0 ? "loss" : "push";
}

/** @param {string} finishedAt */
export function bannerFor(finishedAt) {
  return { title: "Replay", detail: `Your round of ${moment(finishedAt)}. No money moves.` };
}
