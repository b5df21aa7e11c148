// Ways in: a game of the house, a rule file, or a draft that this browser has kept.

/** @import { Editor } from "./editor.js" */
import { copyOf, find, findAs } from "../dom.js";
import { onPress } from "./clicks.js";
import { Errand } from "./errand.js";
import { deleteDraft, isAllKept, savedDraft, savedDrafts } from "./saved.js";
import { onUpload } from "./upload.js";

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Editor} editor */
export function offerStarts(editor) {
  const dialog = findAs(HTMLDialogElement, "#start");
  const errand = new Errand("starting");

  /** @param {Parameters<Errand["run"]>} request */
  async function begin(...request) {
    const draft = await errand.run(...request);
    if (!draft) return;
    dialog.close();
    await editor.begin(draft);
  }

  find("#open-start").addEventListener("click", () => {
    listSaved(editor, dialog);
    dialog.showModal();
  });
  onPress(dialog, "[data-game]", ({ dataset }) => {
    begin(`games/${encodeURIComponent(dataset.game ?? "")}`);
  });
  onUpload("rule-file", errand, (file) => begin("upload", file));
  for (const game of dialog.querySelectorAll("[data-felt]")) {
    if (game instanceof HTMLElement) game.style.setProperty("--felt", game.dataset.felt ?? "");
  }
}

/**
 * @param {Editor} editor
 * @param {HTMLDialogElement} dialog
 */
function listSaved(editor, dialog) {
  const others = savedDrafts().filter(({ step }) => step.id !== editor.drafts.id);
  const rows = others.map((saved) => {
    const { id, title = saved.step.now.name } = saved.step;
    const row = copyOf("#saved template");
    find("b", row).textContent = title;
    find("small", row).textContent = MOMENT.format(saved.atMs);
    find("[data-delete]", row).ariaLabel = `Delete the draft ${title}`;
    onPress(row, "[data-open]", () => {
      dialog.close();
      editor.resume(savedDraft(id) ?? saved);
    });
    onPress(row, "[data-delete]", () => {
      if (!confirm(`Delete the draft ${title}? That cannot be undone.`)) return;
      deleteDraft(id);
      if (!isAllKept()) editor.drafts.save(); // There may be room for it now.
      listSaved(editor, dialog);
    });
    return row;
  });
  find("#saved ul").replaceChildren(...rows);
  find("#saved").hidden = !rows.length;
}
