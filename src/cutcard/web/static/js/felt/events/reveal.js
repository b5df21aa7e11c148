// The showing of the multiplier cards: in the middle of the table, and then to their placard.

/** @import { Events } from "../../types.js" */
/** @import { Felt } from "../felt.js" */
import { cardName, showFace } from "../../art/card.js";
import { find, setProperties } from "../../shared/dom.js";
import { multiplierItem } from "../parts/placards.js";
import { burst } from "../sparks.js";

/** How long each kind of reveal builds up, takes over a card, and is left to be admired. */
const TIMING = {
  ordinary: { buildMs: 200, cardMs: 260, holdMs: 520 },
  storm: { buildMs: 1400, cardMs: 420, holdMs: 1300 },
  nova: { buildMs: 2200, cardMs: 800, holdMs: 1900 },
};
/** At a shared table the first player's clock is already running. */
const SHARED_TIME = 0.5;
const TO_PLACARD_MS = 380;

/**
 * A round with a name is rare. One that has a single card is staged around that card.
 *
 * @param {Events["multipliers-revealed"]} reveal
 */
function kindOf({ name, cards }) {
  if (!name) return "ordinary";
  return cards.length === 1 ? "nova" : "storm";
}

/**
 * @param {Felt} felt
 * @param {Events["multipliers-revealed"]} reveal
 */
export async function showReveal(felt, reveal) {
  const { name, cards } = reveal;
  const listed = cards.map(({ card, times }) => `${cardName(card)} ×${times}`).join(", ");
  felt.tell(`${name ?? "Multiplier cards"}: ${listed || "none"}.`);
  felt.root.dataset.reveal = kindOf(reveal);
  const places = felt.motion.instant || !cards.length ? [] : await stage(felt, reveal);
  const items = felt.placards.reveal(name, cards);
  const moves = items.map((item, index) => {
    const from = places[index];
    const enlarged = from && `scale(${from.width / (item.offsetWidth || 1)})`;
    return from && felt.motion.arrive(item, from, TO_PLACARD_MS, enlarged);
  });
  await Promise.all(moves);
}

/**
 * @param {Felt} felt
 * @param {Events["multipliers-revealed"]} reveal
 * @returns {Promise<DOMRect[]>} Where the cards were when the stage was cleared.
 */
async function stage(felt, reveal) {
  const { motion } = felt;
  const kind = kindOf(reveal);
  const { buildMs, cardMs, holdMs } = TIMING[kind];
  const share = felt.people.isShared ? SHARED_TIME : 1;
  const [element, list] = [find(".stage", felt.root), find(".stage ul", felt.root)];
  const items = reveal.cards.map(multiplierItem);
  for (const item of items) showFace(find(".card", item), null);
  find("p", element).textContent = reveal.name ?? "";
  setProperties(list, { "--cards": items.length });
  list.replaceChildren(...items);
  element.hidden = false;
  if (kind !== "ordinary") felt.play(kind);
  await motion.pause(buildMs);

  for (const [index, item] of items.entries()) {
    const card = find(".card", item);
    showFace(card, reveal.cards[index]?.card ?? null);
    felt.play("zap", index);
    await motion.turnOver(card, share * cardMs);
    item.classList.add("turned");
    burst(felt, card, { ordinary: 6, storm: 12, nova: 36 }[kind]);
  }
  await motion.pause(share * holdMs);
  const places = items.map((item) => item.getBoundingClientRect());
  element.hidden = true;
  list.replaceChildren();
  return places;
}
