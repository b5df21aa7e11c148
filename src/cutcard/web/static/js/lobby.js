import { cardFace } from "./art/card.js";
import { chipStack } from "./art/chip.js";
import { colourFelts, findAll } from "./shared/dom.js";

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
