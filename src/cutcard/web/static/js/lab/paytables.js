// Pay tables side by side, pasted or fitted, and putting one of them to use.

/** @import { Editor } from "./editor.js" */
/** @import { Tabs } from "./tabs.js" */
import { find, findAll, findAs } from "../dom.js";
import { onPress } from "./clicks.js";
import { Study } from "./study.js";
import { startTerms, typedIn } from "./terms.js";
import { onUpload } from "./upload.js";

/**
 * @param {Editor} editor
 * @param {Tabs} tools
 */
export function startPaytables(editor, tools) {
  startPricing(editor, tools);
  const fit = new Study(editor, {
    errand: "fitting",
    route: "jobs/fit",
    stamp: () => editor.bet?.stamp,
    terms: (form = typedIn("fit-form")) => ({
      ...Object.fromEntries(form),
      hold: form.getAll("hold"),
    }),
    whenDrawn: (isOutdated) => markButtons(editor, "fitting", isOutdated),
  });
  startTerms(editor, "fit-form", fit);
  onPress(find(".tools"), "[data-adopt]:not([aria-disabled=true])", (button) => {
    editor.edit({ do: "adopt", key: ["side_bets", editor.betId], values: oddsOf(button).flat() });
  });
}

/**
 * @param {Editor} editor
 * @param {Tabs} tools
 */
function startPricing(editor, tools) {
  const box = findAs(HTMLTextAreaElement, "#pasted");
  // A chosen file is priced in place of the text, which stays, until that is typed in again.
  const chosen = () => `file ${editor.betId}`;
  const pricing = new Study(editor, {
    errand: "pricing",
    route: "paytables",
    stamp: () => editor.bet?.stamp,
    terms() {
      const file = editor.drafts.typedIn(chosen());
      return file ? { file } : box.value.trim() && { text: box.value };
    },
    follows: () => tools.shown === "paytables",
    whenDrawn: (isOutdated) => markButtons(editor, "pricing", isOutdated),
  });

  startTerms(editor, "pricing-form", pricing);
  box.addEventListener("input", () => {
    if (editor.drafts.typedIn(chosen())) editor.drafts.type(chosen(), null);
  });
  onUpload("paytable-file", pricing.errand, (file) => {
    editor.drafts.type(chosen(), file);
    pricing.update();
  });
  tools.whenChanged(() => pricing.update());
  editor.whenShown(() => {
    const lines = Object.entries(editor.bet?.odds ?? {}).slice(0, 4);
    if (lines.length) box.placeholder = lines.map((line) => line.join("   ")).join("\n");
  });
}

/**
 * @param {Editor} editor
 * @param {string} errand
 * @param {boolean} isOutdated
 */
function markButtons({ bet }, errand, isOutdated) {
  for (const button of findAll(HTMLButtonElement, `#${errand} [data-adopt]`)) {
    button.ariaPressed = String(oddsOf(button).every(([line, odds]) => bet?.odds?.[line] === odds));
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
