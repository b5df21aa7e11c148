// A long job on the bet in view. Each bet keeps its last answer, marked once that is out of date.

/** @import { Editor } from "./editor.js" */
import { findAs } from "../dom.js";
import { keep, recall } from "../table/storage.js";
import { MEND_FIRST } from "./editor.js";
import { Errand } from "./errand.js";

/**
 * @param {Editor} editor
 * @param {object} study
 * @param {string} study.form The id of the form that starts it.
 * @param {string} study.errand
 * @param {string} study.route
 * @param {(form: FormData) => object} study.terms
 * @param {() => string | undefined} study.stamp Of all that its answer depends on.
 * @param {() => void} [study.whenDrawn]
 */
export function offerStudy(editor, study) {
  const form = findAs(HTMLFormElement, `#${study.form}`);
  const errand = new Errand(study.errand);
  /** @type {Map<string, { html: string, stamp?: string }>} */
  const answers = new Map(recall(`lab:${study.errand}`, [], "tab"));

  function draw() {
    const answer = answers.get(editor.view.bet);
    const isOutdated = Boolean(answer && answer.stamp !== study.stamp());
    errand.show(answer?.html ?? "", { isOutdated });
    study.whenDrawn?.();
  }

  editor.whenShown(() => {
    errand.complain("");
    draw();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await editor.settled();
    if (!editor.game) return errand.complain(MEND_FIRST);
    const [{ bet }, stamp] = [editor.view, study.stamp()];
    const body = { draft: editor.draft, bet, ...study.terms(new FormData(form)) };
    const answer = await errand.run(study.route, body);
    if (answer) answers.set(bet, { html: answer.html, stamp });
    else if (errand.hasComplaint) answers.delete(bet);
    keep(`lab:${study.errand}`, [...answers], "tab"); // For after a visit to the table.
    draw();
  });
}
