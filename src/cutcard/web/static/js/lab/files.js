// Ways in and out: starting from a game or a file, downloading, and going to the table.

/** @import { Editor } from "./editor.js" */
import { find, findAs, make } from "../dom.js";
import { onPress } from "./clicks.js";
import { MEND_FIRST } from "./editor.js";
import { Errand } from "./errand.js";
import { Refused, ask } from "./server.js";
import { showTrouble } from "./trouble.js";
import { onUpload } from "./upload.js";

const SAVING_MS = 60_000;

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

  find("#open-start").addEventListener("click", () => dialog.showModal());
  onPress(dialog, "[data-game]", ({ dataset }) => {
    begin(`games/${encodeURIComponent(dataset.game ?? "")}`);
  });
  onUpload("rule-file", errand, (file) => begin("upload", file));
  for (const game of dialog.querySelectorAll("[data-felt]")) {
    if (game instanceof HTMLElement) game.style.setProperty("--felt", game.dataset.felt ?? "");
  }
}

/** @param {Editor} editor */
export function offerDownloads(editor) {
  const dialog = findAs(HTMLDialogElement, "#downloads");
  const errand = new Errand("printing");

  find("#open-downloads").addEventListener("click", () => {
    errand.complain("");
    dialog.showModal();
  });
  find("#save-rules").addEventListener("click", async () => {
    await editor.settled();
    save(editor.drafts.now.name, editor.drafts.now.source);
    dialog.close();
  });
  onPress(dialog, "[data-par-sheet]", async ({ dataset }) => {
    await editor.settled();
    if (!editor.game) return errand.complain(MEND_FIRST);
    const body = { draft: editor.drafts.now, format: dataset.parSheet };
    const file = await errand.run("jobs/par-sheet", body);
    if (!file && errand.hasComplaint && !dialog.open) dialog.showModal();
    if (!file) return;
    save(
      file.name,
      Uint8Array.from(atob(file.content), (byte) => byte.charCodeAt(0)),
    );
    dialog.close();
  });
}

/** @param {Editor} editor */
export function offerTable(editor) {
  find("#play").addEventListener("click", async () => {
    await editor.settled();
    if (!editor.game) return showTrouble({ message: MEND_FIRST });
    try {
      location.assign((await ask("play", { draft: editor.drafts.now })).address);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      showTrouble(error);
    }
  });
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
