// Pay tables side by side, pasted or fitted, and putting one of them to use.

import { find, findAll, findAs, onPress } from "../../shared/dom.js";
import { editor } from "../editor/editor.js";
import { onUpload } from "../widgets/upload.js";
import { Tool } from "./tool.js";

new Tool({
  panel: "fitting",
  route: "jobs/fit",
  stamp: () => editor.bet?.stamp,
  form: "fit-form",
  terms: (typed) => ({ ...Object.fromEntries(typed), hold: typed.getAll("hold") }),
  whenDrawn: (isOutdated) => markButtons("fitting", isOutdated),
});
onPress(find(".tools"), "[data-adopt]:not([aria-disabled=true])", (button) => {
  editor.edit({ do: "adopt", key: ["side_bets", editor.betId], values: oddsOf(button).flat() });
});

const box = findAs(HTMLTextAreaElement, "#pasted");
// A chosen file is priced in place of the text, which stays, until that is typed in again.
const chosen = () => `file ${editor.betId}`;
const pricing = new Tool({
  panel: "pricing",
  route: "paytables",
  stamp: () => editor.bet?.stamp,
  form: "pricing-form",
  terms() {
    const file = editor.drafts.typedIn(chosen());
    return file ? { file } : box.value.trim() && { text: box.value };
  },
  tab: "paytables",
  whenDrawn: (isOutdated) => markButtons("pricing", isOutdated),
});

box.addEventListener("input", () => {
  if (editor.drafts.typedIn(chosen())) editor.drafts.type(chosen(), null);
});
onUpload("paytable-file", pricing.panel, (file) => {
  editor.drafts.type(chosen(), file);
  pricing.update();
});
editor.whenShown(() => {
  const lines = Object.entries(editor.bet?.odds ?? {}).slice(0, 4);
  if (lines.length) box.placeholder = lines.map((line) => line.join("   ")).join("\n");
});

/**
 * @param {string} panel
 * @param {boolean} isOutdated
 */
function markButtons(panel, isOutdated) {
  for (const button of findAll(HTMLButtonElement, `#${panel} [data-adopt]`)) {
    const isInUse = oddsOf(button).every(([line, odds]) => editor.bet?.odds?.[line] === odds);
    button.ariaPressed = String(isInUse);
    button.ariaDisabled = String(isOutdated);
  }
}

/**
 * @param {HTMLElement} button
 * @returns {[string, string][]} Each line and its odds.
 */
function oddsOf(button) {
  return JSON.parse(button.dataset.adopt ?? "[]");
}
