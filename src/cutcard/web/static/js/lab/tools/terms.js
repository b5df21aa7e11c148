// The boxes in which a tool is given its terms. Each bet has its own, which are kept with the draft.

/** @import { Tool } from "./tool.js" */
import { findAs } from "../../shared/dom.js";
import { editor } from "../editor/editor.js";

/** @param {string} id Of a form. */
export function typedIn(id) {
  return new FormData(findAs(HTMLFormElement, `#${id}`));
}

/**
 * @param {string} id Of the form.
 * @param {Tool} tool
 */
export function startTerms(id, tool) {
  const form = findAs(HTMLFormElement, `#${id}`);
  const box = () => `${id} ${editor.betId}`;

  form.addEventListener("input", () => {
    editor.drafts.type(box(), [...typedIn(id)]);
    tool.update({ isTyped: true });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    tool.run();
  });
  editor.whenShown(() => {
    /** @type {[string, string][] | undefined} */
    const typed = editor.drafts.typedIn(box());
    if (!typed) return form.reset();
    for (const control of form.querySelectorAll("input, select, textarea")) {
      if (!("name" in control && "value" in control)) continue;
      const values = typed.filter(([name]) => name === control.name).map(([, value]) => value);
      if (control instanceof HTMLInputElement && control.type === "checkbox") {
        control.checked = values.includes(control.value);
      } else if (control.value !== values[0]) {
        control.value = values[0];
      }
    }
  });
}
