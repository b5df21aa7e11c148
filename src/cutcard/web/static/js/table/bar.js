// Tells the stylesheet how many characters the bar's figures come to, so that it can fit them.

import { find, findAll, setProperties } from "../shared/dom.js";

const bar = find(".bar");
const figures = findAll(HTMLElement, "dd, #sitting-net", bar);
const watcher = new MutationObserver(() => {
  // A short figure still takes the width of its label.
  const lengths = figures.map((figure) => Math.max(8, figure.textContent.length));
  setProperties(bar, { "--characters": lengths.reduce((sum, each) => sum + each) });
});
for (const figure of figures) watcher.observe(figure, { childList: true });
