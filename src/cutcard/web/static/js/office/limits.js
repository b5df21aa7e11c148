import { find, findAll, findAs } from "../shared/dom.js";

const form = findAs(HTMLFormElement, "#limits");

/** Preview and release use the saved limits, so they wait while the form shows others. */
function followEdits() {
  const boxes = findAll(HTMLInputElement, "input[data-saved]", form);
  const ticks = findAll(HTMLInputElement, "input[data-kept]", form);
  const unsaved =
    boxes.some((box) => box.value !== box.dataset.saved) ||
    ticks.some((tick) => String(tick.checked) !== tick.dataset.kept);
  find("#unsaved").hidden = !unsaved;
  for (const step of findAll(HTMLElement, "[data-needs-saving]")) step.inert = unsaved;
}

form.addEventListener("input", followEdits);
addEventListener("pageshow", followEdits);
