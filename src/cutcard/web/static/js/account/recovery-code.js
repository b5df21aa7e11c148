/** @import { Account } from "../types.js" */
import { find } from "../shared/dom.js";
import { load, store } from "../shared/storage.js";
import { moment } from "../shared/time.js";

// The house shows a code only once, so the tab holds it through reloads until it has been saved.
const UNSAVED = "unsaved-recovery-code";

/** @typedef {{ player?: number, recovery_code?: string, recovery_made_at?: string }} WithCode */

/** @param {WithCode} answer One without a code forgets the last. */
export function holdCode({ player, recovery_code, recovery_made_at }) {
  store(UNSAVED, { player, recovery_code, recovery_made_at }, "tab");
}

/** @param {number} [player] */
export function unsavedCodeOf(player) {
  const held = load(UNSAVED, /** @type {WithCode} */ ({}), "tab");
  return held.recovery_code && held.player === player ? held : {};
}

/** @param {Account} [account] */
export function showCode(account) {
  const held = unsavedCodeOf(account?.player);
  const madeAt = account?.recovery_made_at;
  const code = held.recovery_made_at === madeAt ? held.recovery_code : "";
  if (!code) holdCode({});
  find("#code").textContent = code ?? "";
  find("#save-code").hidden = !code;
  find("#no-code").hidden = Boolean(madeAt);
  find("#code-made").textContent = madeAt
    ? `Yours is from ${moment(madeAt)}. A new one ends it.`
    : "";
}
