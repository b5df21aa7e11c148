// A manager's sums for a table of the draft, and their report.

import { find, findAs, onPress } from "../../shared/dom.js";
import { editor } from "../editor/editor.js";
import { saveAnswer } from "../widgets/download.js";
import { onUpload } from "../widgets/upload.js";
import { Tool } from "./tool.js";

const form = findAs(HTMLFormElement, "#floor-form");
/** @type {Map<string, { file: object, chosenAtMs: number }>} Too large for the browser to keep. */
const uploads = new Map();

const tool = new Tool({
  panel: "floor-sums",
  route: "jobs/floor",
  stamp: () => editor.game?.stamp,
  form: form.id,
  terms: (typed) => [...typed, ...[...uploads].map(([name, each]) => [name, each.chosenAtMs])],
  body: async () => body(),
  whenDrawn(isOutdated) {
    document.querySelector("#floor-report")?.toggleAttribute("hidden", isOutdated);
  },
  whenAnswered: showPanel,
});

for (const name of ["days", "chart"]) {
  const [field, chosen] = [find(`#floor-${name} label`), find(`#floor-${name} p`)];
  /** @param {{ name: string }} [file] */
  const choose = (file) => {
    if (file) uploads.set(name, { file, chosenAtMs: Date.now() });
    else uploads.delete(name);
    find("b", chosen).textContent = file?.name ?? "";
    chosen.hidden = !file;
    tool.update();
  };
  onUpload(`floor-${name}-file`, tool.panel, choose);
  onPress(chosen, "button", () => {
    find("input", field).focus();
    choose();
  });
}

onPress(tool.panel.element, "#floor-report", async () => {
  const draft = { ...editor.draft, name: editor.fileName };
  const file = await tool.panel.run("jobs/floor-report", { draft, ...body() });
  if (file) saveAnswer(file);
  else showPanel();
});

function showPanel() {
  tool.panel.element.scrollIntoView({ block: "start" });
}

/** A bet's box is named for the part of the form that it fills, and then for the bet. */
function body() {
  /** @type {Record<string, any>} */
  const filled = { stakes: {} };
  for (const [name, value] of new FormData(form)) {
    const [part = "", bet] = name.split(" ");
    const isPercent = part === "edge" && /^[^%/]+$/.test(String(value).trim());
    const text = isPercent ? `${value}%` : value;
    filled[part] = bet ? { ...filled[part], [bet]: text } : text;
  }
  return { form: filled, days: uploads.get("days")?.file, chart: uploads.get("chart")?.file };
}
