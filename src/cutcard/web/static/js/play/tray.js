/** @import { Money } from "../shared/money.js" */
/** @import { Grant } from "../types.js" */
import { chipFace, goldenChipFace } from "../art/chip.js";
import { findAll, findAs, make } from "../shared/dom.js";

/** More would squeeze the tray on a phone. The rest come up as these are used. */
const MOST_GOLDEN_VALUES = 3;

/** The chips to pick from: the table's sizes, and the player's Golden Chips. */
export class Tray {
  #element = findAs(HTMLFieldSetElement, "#tray");
  #money;
  /** @type {HTMLInputElement | undefined} The cash chip that was picked last. */
  #cash;
  /** @type {{ input: HTMLInputElement, grant: Grant }[]} */
  #golden = [];
  /** @type {Grant[]} */
  #grants = [];

  /**
   * @param {number[]} chips
   * @param {Money} money
   */
  constructor(chips, money) {
    this.#money = money;
    for (const [tone, chip] of chips.entries()) {
      const input = this.#add(
        `${money.figure(chip)} chip`,
        chipFace(money.denomination(chip), tone),
      );
      input.value = String(chip);
      input.addEventListener("change", () => (this.#cash = input));
      if (tone <= 1) this.#cash = input;
    }
    this.pickCash();
  }

  get chip() {
    return Number(this.#cash?.value);
  }

  get goldenChip() {
    return this.#golden.find(({ input }) => input.checked)?.grant;
  }

  /** @param {boolean} open */
  set open(open) {
    this.#element.disabled = !open;
  }

  /** @returns {string} The name of the chip that is now picked. */
  pickNext() {
    const inputs = findAll(HTMLInputElement, "input:enabled", this.#element);
    const next = inputs[(inputs.findIndex((input) => input.checked) + 1) % inputs.length];
    next?.click();
    return next?.ariaLabel ?? "";
  }

  pickCash() {
    if (this.#cash) this.#cash.checked = true;
  }

  /**
   * @param {Grant[]} grants Of those with one value, the first is staked first.
   * @param {boolean} canStake
   */
  offerGoldenChips(grants, canStake) {
    if (grants !== this.#grants) this.#layGoldenChips(grants);
    for (const { input } of this.#golden) input.disabled = !canStake;
    if (!canStake || !this.goldenChip) this.pickCash();
  }

  /** @param {Grant[]} grants */
  #layGoldenChips(grants) {
    const money = this.#money;
    for (const { input } of this.#golden) input.parentElement?.remove();
    const firsts = grants.filter((each) => each === grants.find((a) => a.value === each.value));
    this.#grants = grants;
    this.#golden = firsts.slice(0, MOST_GOLDEN_VALUES).map((grant) => {
      const alike = grants.filter(({ value }) => value === grant.value);
      const count = alike.reduce((sum, each) => sum + each.count, 0);
      const input = this.#add(
        `${money.figure(grant.value)} Golden Chip, ${count} left`,
        goldenChipFace(money.denomination(grant.value)),
        make("span", { className: "count", ariaHidden: "true" }, String(count)),
      );
      return { input, grant };
    });
  }

  /**
   * @param {string} name
   * @param {...Element} face
   */
  #add(name, ...face) {
    const input = make("input", { type: "radio", name: "chip", ariaLabel: name, title: name });
    this.#element.append(make("label", {}, input, ...face));
    return input;
  }
}
