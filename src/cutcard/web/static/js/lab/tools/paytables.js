// Pay tables side by side, pasted or fitted, and putting one of them to use.

/** @import { Editor } from "../editor/editor.js" */
/** @import { Tabs } from "../widgets/tabs.js" */
import { onPress } from "../../shared/clicks.js";
import { find, findAll, findAs } from "../../shared/dom.js";
import { onUpload } from "../widgets/upload.js";
import { startTerms, typedIn } from "./terms.js";
import { Tool } from "./tool.js";

/**
 * @param {Editor} editor
 * @param {Tabs} tools
 */
export function startPaytables(editor, tools) {
  startPricing(editor, tools);
  const fit = new Tool(editor, {
    panel: "fitting",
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
  const pricing = new Tool(editor, {
    panel: "pricing",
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
  onUpload("paytable-file", pricing.panel, (file) => {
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
 * @param {string} panel
 * @param {boolean} isOutdated
 */
function markButtons({ bet }, panel, isOutdated) {
  for (const button of findAll(HTMLButtonElement, `#${panel} [data-adopt]`)) {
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
