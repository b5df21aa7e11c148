// How far the server has got with slow work.

import { find, findAs, setText } from "./dom.js";

/**
 * @typedef {{ what: string, done: number, total: number }} Progress Its total is 0 if not known.
 * @typedef {(progress: Progress) => void} OnProgress
 */

/**
 * @param {HTMLElement} parent Of an element from the `progress_bar` macro.
 * @param {Progress | null} [progress] None hides it.
 */
export function showProgress(parent, progress) {
  const label = find(".progress", parent);
  label.hidden = !progress;
  if (!progress) return;
  setText(find("[role=status]", label), progress.what);
  const bar = findAs(HTMLProgressElement, "progress", label);
  if (progress.total > 1) bar.value = progress.done / progress.total;
  else bar.removeAttribute("value");
}
