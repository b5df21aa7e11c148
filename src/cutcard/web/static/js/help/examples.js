/** @import { TableEvent } from "../types.js" */
import { cardFace } from "../art/card.js";
import * as overlay from "../replay/overlay.js";
import { find, make } from "../shared/dom.js";

/** @typedef {{ title: string, about: string, cards: string[], events: TableEvent[] }} Example */

const MOST_CARDS = 7;

/** @param {Example[] | null} examples */
export function showExamples(examples) {
  const buttons = examples?.map(button);
  const failed = make("p", {}, "The examples did not load. Open Help again to retry.");
  find("#examples").replaceChildren(...(buttons ?? [failed]));
  find("#help-examples").hidden = buttons?.length === 0;
  return examples !== null;
}

/** @param {Example} example */
function button({ title, about, cards, events }) {
  const faces = cards.slice(0, MOST_CARDS).map((card) => cardFace(card));
  const watch = make(
    "button",
    { type: "button", className: "example option" },
    make("span", { className: "example-cards", ariaHidden: "true" }, ...faces),
    make("b", {}, title),
    " ",
    make("small", {}, about),
  );
  watch.addEventListener("click", async () => {
    const banner = { title: "Example", detail: `${title}. No money moves.`, who: "The player" };
    await overlay.show({ events, finished: true, voided: false }, banner);
    find("#open-menu").focus();
  });
  return watch;
}
