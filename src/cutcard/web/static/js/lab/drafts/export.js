// Ways out: downloading, and going to a table or the dealer school.

import { find, findAs, make, onPress } from "../../shared/dom.js";
import { ask } from "../api.js";
import { editor } from "../editor/editor.js";
import { showError } from "../widgets/error-banner.js";
import { save, saveAnswer } from "../widgets/download.js";
import { RequestPanel } from "../widgets/request-panel.js";

const dialog = findAs(HTMLDialogElement, "#downloads");
const panel = new RequestPanel("printing");

onPress(document.body, "#open-downloads, #open-floor-pack", ({ id }) => {
  panel.complain("");
  dialog.showModal();
  if (id === "open-floor-pack") find("[data-job=floor-pack]", dialog).focus();
});
onPress(dialog, "#save-rules", async () => {
  await editor.settled();
  if (editor.lag) return panel.complain(editor.lag);
  save(editor.fileName, editor.drafts.now.source);
  dialog.close();
});
onPress(dialog, "[data-job]", async ({ dataset }) => {
  await editor.settled();
  if (editor.obstacle) return panel.complain(editor.obstacle);
  const stamp = editor.game?.stamp;
  const body = { draft: { ...editor.draft, name: editor.fileName }, format: dataset.format };
  const file = await panel.run(`jobs/${dataset.job}`, body);
  if (!file && panel.hasComplaint && !dialog.open) dialog.showModal();
  if (!file) return;
  saveAnswer(file);
  dialog.close();
  if (stamp !== editor.game?.stamp) {
    showError({ message: `${file.name} is out of date: it lacks your changes since you asked.` });
  }
});

for (const event of ["pageshow", "focus"]) addEventListener(event, listOpenRounds);
onPress(document.body, "#play, #school", async ({ id: route }) => {
  await editor.settled();
  if (editor.obstacle) return showError({ message: editor.obstacle });
  await ask(route, { draft: editor.draft }).then(
    ({ address }) => location.assign(address),
    showError,
  );
});

async function listOpenRounds() {
  /** @type {{ address: string, game: string, staked: string }[] | void} */
  const rounds = await ask("open-rounds").catch(showError);
  const rows = rounds?.map(({ address, game, staked }) => {
    const link = make("a", { href: address }, "Finish it");
    return make("li", {}, `A round of ${game} is still open, with ${staked} staked. `, link);
  });
  if (rows) find("#open-rounds").replaceChildren(...rows);
}
