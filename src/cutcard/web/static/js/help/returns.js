import { find, findAll } from "../shared/dom.js";
import { sleep } from "../shared/time.js";

/** @typedef {{ ready: boolean, shown: Record<string, string> }} Returns */

const ASK_AGAIN_MS = 1500;

/**
 * Fills in each bet's return. The first player to ask may have to wait while it is worked out.
 *
 * @param {HTMLElement} sheet
 * @param {() => Promise<Returns | null>} ask
 * @returns {Promise<boolean>} Whether they came before the sheet was closed.
 */
export async function showReturns(sheet, ask) {
  const progress = find("#returns-progress");
  progress.textContent = "";
  let returns = await ask();
  while (returns?.ready === false) {
    progress.textContent ||= "They are being worked out now, which can take a minute.";
    await sleep(ASK_AGAIN_MS);
    if (!sheet.checkVisibility()) return false;
    returns = await ask();
  }
  progress.textContent = returns ? "" : "They did not load. Open the paytable again to retry.";
  if (!returns) return false;
  for (const figure of findAll(HTMLElement, "[data-returns]", sheet)) {
    figure.textContent = returns.shown[figure.dataset.returns ?? ""] ?? "unknown";
  }
  return true;
}
