// The designer's lab.

import { find, findAs } from "../dom.js";
import { onPress } from "./clicks.js";
import { startComparing } from "./compare.js";
import { Editor, MAIN } from "./editor.js";
import { Figures } from "./figures.js";
import { offerDownloads, offerStarts, offerTable } from "./files.js";
import { focusField, startForm } from "./form.js";
import { startPaytables } from "./paytables.js";
import { ask, setup } from "./server.js";
import { goToLine, startSource } from "./source.js";
import { offerStudy } from "./study.js";
import { Tabs } from "./tabs.js";
import { showTrouble } from "./trouble.js";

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
offerStudy(editor, {
  form: "counting-form",
  errand: "countability",
  route: "jobs/countability",
  terms: (form) => Object.fromEntries(form),
  stamp: () => editor.game?.version,
});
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
  const isOwn = event.target instanceof Element && event.target.matches("textarea, .tools input");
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
    showTrouble,
  );
} else {
  editor.look({});
}
