// The lobby: each game's small table, and the account's dialog.

import * as panel from "./account/panel.js";
import { unsavedCodeOf } from "./account/recovery-code.js";
import { connection } from "./api/api.js";
import { cardFace } from "./art/card.js";
import { chipStack } from "./art/chip.js";
import "./company/opening.js";
import { colourFelts, findAll, findAs, findDismissable } from "./shared/dom.js";
import { whenBehind } from "./shared/other-tabs.js";
import { firstPlayer } from "./shared/storage.js";

// The Back button can bring the page back as it was left, with an old balance.
addEventListener("pageshow", (event) => event.persisted && location.reload());

colourFelts();
for (const felt of findAll(HTMLElement, "[data-felt]")) {
  const cards = findAll(HTMLElement, "[data-card]", felt);
  for (const [place, card] of cards.entries()) {
    card.style.setProperty("--from-middle", String(place - (cards.length - 1) / 2));
    card.append(cardFace(card.dataset.card ?? ""));
  }
}

for (const pile of findAll(HTMLElement, "[data-chips]")) {
  const tones = pile.dataset.chips?.split(" ") ?? [];
  pile.append(chipStack(tones.map((tone) => ({ label: "", tone: Number(tone) }))));
}

const { player } = connection;
const dialog = findDismissable("#account-dialog");
const opener = findAs(HTMLButtonElement, "#open-account");

if (player) firstPlayer(player);
whenBehind(player ? panel.refresh : panel.reloadIfSignedIn);
opener.disabled = false;
opener.addEventListener("click", () => {
  if (player) void panel.refresh();
  else panel.show();
  dialog.showModal();
});
dialog.addEventListener("close", panel.clear);
if (unsavedCodeOf(player).recovery_code) opener.click();
