// Ways out: downloading, and going to a table.

/** @import { Editor } from "./editor.js" */
import { find, findAs, make } from "../dom.js";
import { onPress } from "./clicks.js";
import { Errand } from "./errand.js";
import { Refused, ask } from "./server.js";
import { showTrouble } from "./trouble.js";

const SAVING_MS = 60_000;

/** @param {Editor} editor */
export function offerDownloads(editor) {
  const dialog = findAs(HTMLDialogElement, "#downloads");
  const errand = new Errand("printing");

  find("#open-downloads").addEventListener("click", () => {
    errand.complain("");
    dialog.showModal();
  });
  onPress(dialog, "#save-rules", async () => {
    await editor.settled();
    if (editor.lag) return errand.complain(editor.lag);
    save(editor.fileName, editor.drafts.now.source);
    dialog.close();
  });
  onPress(dialog, "[data-par-sheet]", async ({ dataset }) => {
    await editor.settled();
    if (editor.obstacle) return errand.complain(editor.obstacle);
    const stamp = editor.game?.stamp;
    const body = { draft: { ...editor.draft, name: editor.fileName }, format: dataset.parSheet };
    const file = await errand.run("jobs/par-sheet", body);
    if (!file && errand.hasComplaint && !dialog.open) dialog.showModal();
    if (!file) return;
    save(
      file.name,
      Uint8Array.from(atob(file.content), (byte) => byte.charCodeAt(0)),
    );
    dialog.close();
    if (stamp !== editor.game?.stamp) {
      showTrouble({
        message: `${file.name} is out of date: it lacks your changes since you asked.`,
      });
    }
  });
}

/** @param {Editor} editor */
export function offerTable(editor) {
  for (const event of ["pageshow", "focus"]) addEventListener(event, listOpenRounds);
  onPress(find(".lab-bar"), "#play", async () => {
    await editor.settled();
    if (editor.obstacle) return showTrouble({ message: editor.obstacle });
    try {
      location.assign((await ask("play", { draft: editor.draft })).address);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      showTrouble(error);
    }
  });
}

async function listOpenRounds() {
  /** @type {{ address: string, game: string, staked: string }[] | void} */
  const rounds = await ask("open-rounds").catch(showTrouble);
  const rows = rounds?.map(({ address, game, staked }) => {
    const link = make("a", { href: address }, "Finish it");
    return make("li", {}, `A round of ${game} is still open, with ${staked} staked. `, link);
  });
  if (rows) find("#open-rounds").replaceChildren(...rows);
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
