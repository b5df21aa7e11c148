/** @import { Progress } from "../shared/progress.js" */
import { find, findAll, setText } from "../shared/dom.js";
import { showProgress } from "../shared/progress.js";
import { sleep } from "../shared/time.js";

/** @typedef {{ ready: boolean, shown: Record<string, string>, progress: Progress | null }} Returns */

const ASK_AGAIN_MS = 1500;

/**
 * Fills in each bet's return. The first player to ask may have to wait while it is worked out.
 *
 * @param {HTMLElement} sheet
 * @param {() => Promise<Returns | null>} ask
 * @returns {Promise<boolean>} Whether they came before the sheet was closed.
 */
export async function showReturns(sheet, ask) {
  const note = find("#returns-note");
  setText(note, "");
  let returns = await ask();
  while (returns?.ready === false) {
    setText(note, "They are being worked out now, which can take a minute.");
    showProgress(sheet, returns.progress);
    await sleep(ASK_AGAIN_MS);
    if (!sheet.checkVisibility()) return false;
    returns = await ask();
  }
  showProgress(sheet, null);
  setText(note, returns ? "" : "They did not load. Open the paytable again to retry.");
  if (!returns) return false;
  for (const figure of findAll(HTMLElement, "[data-returns]", sheet)) {
    figure.textContent = returns.shown[figure.dataset.returns ?? ""] ?? "unknown";
  }
  return true;
}
