/** @type {BroadcastChannel | undefined} */
let channel;
try {
  channel = new BroadcastChannel("cutcard");
} catch {} // Firefox refuses one wherever it refuses storage, as it may in a site's frame.

/** Says that the player's rounds, money or account have changed. */
export function tellOtherTabs() {
  channel?.postMessage(null);
}

/**
 * A hidden tab waits until it is looked at, as does one that the Back button brings back.
 *
 * @param {() => unknown} catchUp
 */
export function whenBehind(catchUp) {
  const ifInView = () => document.hidden || catchUp();
  channel?.addEventListener("message", ifInView);
  document.addEventListener("visibilitychange", ifInView);
}
