/** @import { Currency } from "../types.js" */

/** It cuts rather than rounds, so that a short figure never claims more than there is. */
const COMPACT = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
  roundingMode: "trunc",
});
const LONGEST_CHIP_LABEL = 6;

/** @param {number} net */
export function outcomeOf(net) {
  return net > 0 ? "win" : net < 0 ? "loss" : "push";
}

/** Writes amounts of minor units. */
export class Money {
  #currency;
  #unit;

  /** @param {Currency} currency */
  constructor(currency) {
    this.#currency = currency;
    this.#unit = 10 ** currency.decimals;
  }

  /** @param {number} amount Not negative. */
  figure(amount) {
    const minor = amount % this.#unit;
    const major = ((amount - minor) / this.#unit).toLocaleString("en");
    const { decimals } = this.#currency;
    return decimals ? `${major}.${String(minor).padStart(decimals, "0")}` : major;
  }

  /** @param {number} amount */
  withCode(amount) {
    return `${this.figure(amount)} ${this.#currency.code}`;
  }

  /** @param {number} net */
  signed(net) {
    return `${net > 0 ? "+" : net < 0 ? "−" : ""}${this.figure(Math.abs(net))}`;
  }

  /**
   * What a chip of this size is stamped with: 25K rather than 25,000.
   *
   * @param {number} amount
   */
  denomination(amount) {
    const major = amount / this.#unit;
    const isRound = major >= 1000 && Number(major.toPrecision(3)) === major;
    return isRound ? COMPACT.format(major) : this.onChip(amount);
  }

  /**
   * Short enough for the face of a chip, and exact wherever that fits.
   *
   * @param {number} amount
   */
  onChip(amount) {
    const exact = this.figure(amount).replace(/\.0+$/, "");
    return exact.length <= LONGEST_CHIP_LABEL ? exact : COMPACT.format(amount / this.#unit);
  }
}
