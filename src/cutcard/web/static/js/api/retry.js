// Sends a request until there is an answer, and says so meanwhile.

import { find, setText } from "../shared/dom.js";
import { sleep } from "../shared/time.js";

const TIMEOUT_MS = 10_000;
const SLOW_MS = 3000;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [250, 4000];
/** A proxy or the server saying that the request may not have arrived. */
const TRY_AGAIN = [408, 502, 503, 504];

/**
 * @typedef {object} Reply
 * @property {number} status
 * @property {any} body
 * @property {number} waitMs
 * @property {number} houseTime By the house's clock, which need not agree with this device's.
 * @property {boolean} [hasStrays] An earlier try went unanswered, and may yet reach the house.
 *
 * @typedef {object} Watch
 * @property {AbortSignal} [signal] Stops the tries, and throws its reason.
 * @property {() => void} [onOverdue]
 */

const notice = find("#connection");
/** @type {Set<object>} */
const overdue = new Set();
let houseAhead = performance.timeOrigin;

/** Counted on from the last reply. It falls behind if the device sleeps. */
export function houseTime() {
  return houseAhead + performance.now();
}

/**
 * @param {string} url
 * @param {RequestInit} request
 * @param {Watch} watch
 * @returns {Promise<Reply>}
 */
export async function fetchUntilAnswered(url, request, { signal, onOverdue }) {
  const markOverdue = () => {
    setOverdue(request, true);
    onOverdue?.();
  };
  const slow = setTimeout(markOverdue, SLOW_MS);
  try {
    for (let failures = 0, hasStrays = false; ; failures++) {
      const reply = await attempt(url, request, limit(TIMEOUT_MS, signal));
      if (reply?.houseTime) houseAhead = reply.houseTime - performance.now();
      if (reply && reply.body?.code !== "too-many-requests") return { ...reply, hasStrays };
      signal?.throwIfAborted();
      hasStrays ||= !reply;
      markOverdue();
      if (reply) await sleep(reply.waitMs);
      await backOff(failures, signal);
    }
  } finally {
    clearTimeout(slow);
    setOverdue(request, false);
  }
}

/**
 * @param {object} request The player is told while any one is overdue.
 * @param {boolean} isOverdue
 */
export function setOverdue(request, isOverdue) {
  if (isOverdue) overdue.add(request);
  else overdue.delete(request);
  // A dialog hides what is behind it, from screen readers too.
  const dialog = document.querySelector("dialog:modal");
  if (overdue.size && dialog && !dialog.contains(notice)) {
    const place = document.createComment("");
    notice.replaceWith(place);
    dialog.append(notice);
    dialog.addEventListener("close", () => place.replaceWith(notice), { once: true });
  }
  setText(notice, overdue.size ? "Reconnecting…" : "");
}

/**
 * @param {string} url
 * @param {RequestInit} request
 * @param {AbortSignal} signal
 * @returns {Promise<Reply | null>} Null for silence, half a reply, or a hotel's sign-in page.
 */
async function attempt(url, request, signal) {
  try {
    const response = await fetch(url, { ...request, signal });
    const { status } = response;
    if (TRY_AGAIN.includes(status)) return null;
    const waitMs = 1000 * Number(response.headers.get("Retry-After"));
    const houseTime = Date.parse(response.headers.get("Cutcard-Time") ?? "");
    return { status, body: status >= 500 ? null : await response.json(), waitMs, houseTime };
  } catch {
    return null;
  }
}

/**
 * Uneven, so that a server that has just come back is not met by every table at once.
 *
 * @param {number} failures
 * @param {AbortSignal} [stop]
 */
export async function backOff(failures, stop) {
  const wait = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS) * (1 - Math.random() / 2);
  const signal = limit(wait, stop);
  await new Promise((done) => {
    if (signal.aborted) done(null);
    signal.addEventListener("abort", done);
    addEventListener("online", done, { signal });
  });
}

/**
 * @param {number} ms
 * @param {AbortSignal} [sooner]
 */
function limit(ms, sooner) {
  return AbortSignal.any([AbortSignal.timeout(ms), ...(sooner ? [sooner] : [])]);
}
