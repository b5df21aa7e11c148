// The designer's lab.

import { onPress } from "../shared/clicks.js";
import { find, findAs } from "../shared/dom.js";
import { ask, setup } from "./api.js";
import { offerDownloads, offerTable } from "./drafts/export.js";
import { offerStarts } from "./drafts/open.js";
import { Editor, MAIN } from "./editor/editor.js";
import { focusField, startForm } from "./editor/form.js";
import { goToLine, startSource } from "./editor/source.js";
import { startComparing } from "./tools/compare.js";
import { Figures } from "./tools/figures.js";
import { startPaytables } from "./tools/paytables.js";
import { startTerms, typedIn } from "./tools/terms.js";
import { Tool } from "./tools/tool.js";
import { showError } from "./widgets/error-banner.js";
import { Tabs } from "./widgets/tabs.js";

const editor = new Editor();
const views = new Tabs("editor-tabs");
const tools = new Tabs("tool-tabs");
const undo = findAs(HTMLButtonElement, "#undo");
const redo = findAs(HTMLButtonElement, "#redo");

startForm(editor);
startSource(editor);
new Figures(editor);
startPaytables(editor, tools);
startComparing(editor, tools);
const counting = new Tool(editor, {
  panel: "countability",
  route: "jobs/countability",
  stamp: () => editor.game?.stamp,
  terms: () => Object.fromEntries(typedIn("counting-form")),
});
startTerms(editor, "counting-form", counting);
offerStarts(editor);
offerDownloads(editor);
offerTable(editor);

editor.whenShown(({ title, bet }) => {
  find("#game-name").textContent = title;
  tools.withhold(bet === MAIN ? ["paytables", "fit"] : []);
  undo.ariaDisabled = String(!editor.drafts.canGo(-1));
  redo.ariaDisabled = String(!editor.drafts.canGo(1));
});

undo.addEventListener("click", () => editor.go(-1));
redo.addEventListener("click", () => editor.go(1));
document.addEventListener("keydown", (event) => {
  // A box that is no part of the form keeps the browser's own undo.
  const isOwn =
    event.target instanceof Element && event.target.matches("#source, .tools :is(input, textarea)");
  if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || isOwn) return;
  event.preventDefault();
  editor.go(event.shiftKey ? 1 : -1);
});

onPress(find("#mistakes"), "button", async ({ dataset }) => {
  if (views.shown === "form" && dataset.field) {
    await editor.look({ bet: dataset.inBet });
    if (focusField(dataset.field)) return;
  }
  views.show("source-panel");
  goToLine(Number(dataset.sourceLine) || 1);
});

if (editor.drafts.isEmpty) {
  ask(`games/${encodeURIComponent(setup.first_game)}`).then(
    (game) => editor.begin(game),
    showError,
  );
} else {
  editor.look({});
}
