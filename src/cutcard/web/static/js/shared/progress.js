// How far the server has got with slow work.

import { find, findAs, setText } from "./dom.js";

/**
 * @typedef {{ what: string, done: number, total: number }} Progress Its total is 0 if not known.
 * @typedef {(progress: Progress) => void} OnProgress
 */

export const EVENTS = "text/event-stream";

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

/**
 * Reads a reply that is JSON, or else a stream of progress that ends with it.
 *
 * @param {Response} response
 * @param {OnProgress} [onProgress]
 * @returns {Promise<{ answer?: any, problem?: any }>} It rejects if the reply is cut short.
 */
export async function outcomeOf(response, onProgress) {
  if (response.headers.get("Content-Type") !== EVENTS) {
    return { [response.ok ? "answer" : "problem"]: await response.json() };
  }
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    const whole = (unread + chunk).split("\n\n");
    unread = whole.pop() ?? "";
    for (const line of whole) {
      const event = JSON.parse(line.slice("data: ".length));
      if (!event.progress) return event;
      onProgress?.(event.progress);
    }
  }
  throw new Error("The stream ended before its answer");
}
