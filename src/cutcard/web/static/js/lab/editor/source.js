// The rule file as text: a plain text box, laid over a copy that has the colours and line numbers.

/** @import { Mistake } from "../types.js" */
import { find, findAs, make } from "../../shared/dom.js";
import { editor } from "./editor.js";

const TOKENS = /(?<comment>#.*)|(?<text>"(?:[^"\\]|\\.)*"|'[^']*')|(?<heading>^\s*\[.*\])/g;

const box = findAs(HTMLTextAreaElement, "#source");
const copy = find("#source-lines");

/** @type {Mistake[]} */
let mistakes = [];
box.value = editor.drafts.now.source;
draw();
box.addEventListener("input", () => {
  editor.retype(box.value);
  draw();
});
editor.whenShown((reading) => {
  if (box.value !== reading.source) box.value = reading.source;
  mistakes = reading.mistakes;
  box.ariaInvalid = String(mistakes.length > 0);
  draw();
});

/** @param {number} line From 1. */
export function goToLine(line) {
  const lines = box.value.split("\n").slice(0, line);
  const end = lines.join("\n").length;
  box.setSelectionRange(end, end);
  box.focus({ preventScroll: true });
  copy.children[line - 1]?.scrollIntoView({ block: "center" });
}

function draw() {
  const rows = box.value.split("\n").map((line, index) => {
    const row = make("div", {}, ...coloured(line));
    const problems = mistakes.filter((mistake) => mistake.line === index + 1);
    if (problems.length) row.dataset.problem = problems.map(({ problem }) => problem).join("; ");
    return row;
  });
  copy.replaceChildren(...rows);
}

/** @param {string} line */
function* coloured(line) {
  let done = 0;
  for (const match of line.matchAll(TOKENS)) {
    const className = Object.keys(match.groups ?? {}).find((kind) => match.groups?.[kind]) ?? "";
    yield line.slice(done, match.index);
    yield make("span", { className }, match[0]);
    done = match.index + match[0].length;
  }
  yield line.slice(done);
}
