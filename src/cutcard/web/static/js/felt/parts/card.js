import { cardBack, cardFace } from "../../art/card.js";
import { make } from "../../shared/dom.js";

/** @param {string | null} code Null for a card that is face down. */
export function makeCard(code) {
  const card = make("div", { className: "card" });
  showFace(card, code);
  return card;
}

/**
 * @param {HTMLElement} card
 * @param {string | null} code
 */
export function showFace(card, code) {
  card.replaceChildren(code ? cardFace(code) : cardBack());
  card.dataset.card = code ?? "";
}
