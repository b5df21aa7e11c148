/** @import { Table } from "../table/main.js" */
/** @import { TableEvent } from "../types.js" */
import { cardFace } from "../art/card.js";
import { find, make } from "../shared/dom.js";

/** @typedef {{ title: string, about: string, cards: string[], events: TableEvent[] }} Example */

const MOST_CARDS = 5;

/**
 * @param {Table} table
 * @param {() => Promise<Example[] | null>} ask
 * @returns {Promise<boolean>} Whether there was an answer.
 */
export async function showExamples(table, ask) {
  const examples = await ask();
  const buttons = examples?.map((example) => button(table, example));
  const failed = make("p", {}, "The examples did not load. Open Help again to retry.");
  find("#examples").replaceChildren(...(buttons ?? [failed]));
  find("#help-examples").hidden = buttons?.length === 0;
  return examples !== null;
}

/**
 * @param {Table} table
 * @param {Example} example
 */
function button({ menu, overlay }, { title, about, cards, events }) {
  const faces = cards.slice(0, MOST_CARDS).map((card) => cardFace(card));
  const watch = make(
    "button",
    { type: "button", className: "example" },
    make("span", { className: "example-cards", ariaHidden: "true" }, ...faces),
    make("b", {}, title),
    " ",
    make("small", {}, about),
  );
  watch.addEventListener("click", async () => {
    menu.close();
    const banner = { title: "Example", detail: `${title}. No money moves.`, who: "The player" };
    await overlay.show({ events, finished: true, voided: false }, banner);
    find("#open-menu").focus();
  });
  return watch;
}
