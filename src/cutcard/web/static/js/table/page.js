// What the page of any live table has. Each feature wires itself to the page when it is imported.

import { find, findAll, setProperties } from "../shared/dom.js";
import "../play/keys.js";
import "../coach/coach.js";
import "../help/help.js";
import "../history/history.js";
import "../account/menu-sheet.js";
import "../fairness/fairness.js";

// Tells the stylesheet how many characters the bar's figures come to, so that it can fit them.
const bar = find(".bar");
const figures = findAll(HTMLElement, "dd, #sitting-net", bar);
const watcher = new MutationObserver(() => {
  // A short figure still takes the width of its label.
  const lengths = figures.map((figure) => Math.max(8, figure.textContent.length));
  setProperties(bar, { "--characters": lengths.reduce((sum, each) => sum + each) });
});
for (const figure of figures) watcher.observe(figure, { childList: true });
