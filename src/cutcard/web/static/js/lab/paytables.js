// Pay tables side by side, pasted or fitted, and putting one of them to use.

/** @import { Editor } from "./editor.js" */
/** @import { Tabs } from "./tabs.js" */
import { find, findAll, findAs } from "../dom.js";
import { onPress } from "./clicks.js";
import { Errand } from "./errand.js";
import { offerStudy } from "./study.js";
import { onUpload } from "./upload.js";

const TYPING_PAUSE_MS = 300;

/**
 * @param {Editor} editor
 * @param {Tabs} tools
 */
export function startPaytables(editor, tools) {
  startPricing(editor, tools);
  offerStudy(editor, {
    form: "fit-form",
    errand: "fitting",
    route: "jobs/fit",
    terms: (form) => ({ ...Object.fromEntries(form), hold: form.getAll("hold") }),
    stamp: () => editor.bet?.chances,
    whenDrawn: () => markInUse(editor),
  });
  onPress(find(".tools"), "[data-adopt]", (button) => {
    const values = oddsOf(button).flat();
    editor.edit({ do: "adopt", key: ["side_bets", editor.view.bet], values });
  });
}

/**
 * @param {Editor} editor
 * @param {Tabs} tools
 */
function startPricing(editor, tools) {
  const box = findAs(HTMLTextAreaElement, "#pasted");
  const errand = new Errand("pricing");
  /** @type {Map<string, { text?: string, file?: object }>} By bet. */
  const given = new Map();
  let [priced, timer] = ["", 0];

  async function price() {
    const { bet, draft } = editor;
    if (!bet?.odds || tools.shown !== "paytables" || priced === bet.stamp) return;
    const tables = given.get(bet.id);
    priced = bet.stamp;
    box.placeholder = Object.entries(bet.odds)
      .slice(0, 4)
      .map((line) => line.join("   "))
      .join("\n");
    if (box.value !== (tables?.text ?? "")) box.value = tables?.text ?? "";
    errand.cancel();
    const isEmpty = !(tables?.file || tables?.text?.trim());
    const answer = isEmpty
      ? { html: "" }
      : await errand.run("paytables", { draft, bet: bet.id, ...tables });
    if (answer || errand.hasComplaint) errand.show(answer?.html ?? "");
    markInUse(editor);
  }

  /** @param {{ text?: string, file?: object }} tables */
  function take(tables) {
    given.set(editor.view.bet, tables);
    priced = "";
    clearTimeout(timer);
    timer = setTimeout(price, TYPING_PAUSE_MS);
  }

  box.addEventListener("input", () => take({ text: box.value }));
  onUpload("paytable-file", errand, (file) => take({ file }));
  editor.whenShown(price);
  tools.whenChanged(price);
}

/** @param {Editor} editor */
function markInUse({ bet }) {
  for (const button of findAll(HTMLButtonElement, "[data-adopt]")) {
    button.ariaPressed = String(oddsOf(button).every(([line, odds]) => bet?.odds?.[line] === odds));
  }
}

/**
 * @param {HTMLElement} button
 * @returns {[string, string][]} Each line and its odds.
 */
function oddsOf(button) {
  return JSON.parse(button.dataset.adopt ?? "[]");
}
