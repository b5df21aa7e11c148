/** @import { ShoeLevel } from "../../types.js" */
import { find, setProperties } from "../../shared/dom.js";

/** The shoe with its cut card, and the discard tray. */
export class Shoe {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.mouth = find(".shoe-mouth", root);
    this.discards = find(".discards", root);
  }

  /** @param {ShoeLevel} level */
  show({ size, cards_dealt, cut_card }) {
    // A shoe that is shuffled every round has no cut card, and is always as good as full.
    const dealt = cut_card ? cards_dealt : 0;
    const left = (size - dealt) / size;
    setProperties(this.#root, { "--left": left, "--cut": Math.max(0, cut_card - dealt) / size });
    this.#root.dataset.cutCard = !cut_card ? "none" : dealt < cut_card ? "in" : "out";
    find(".shoe-box", this.#root).ariaLabel = `Shoe: ${size - dealt} of ${size} cards left`;
  }
}
