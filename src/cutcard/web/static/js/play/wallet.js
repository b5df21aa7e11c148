/** @import { Api } from "../api/api.js" */
/** @import { Commands } from "../api/commands.js" */
/** @import { Money } from "../shared/money.js" */
/** @import { DepositSizes, TableEvent } from "../types.js" */
import { find, findAs, make } from "../shared/dom.js";

/** The balance as the player sees it, and the deposits that top it up. */
export class WalletView {
  #balance = 0;
  #api;
  #commands;
  #money;
  #sizes;
  #dialog = findAs(HTMLDialogElement, "#deposit");

  /**
   * @param {Api} api
   * @param {Commands} commands
   * @param {Money} money
   * @param {DepositSizes} sizes
   */
  constructor(api, commands, money, sizes) {
    this.#api = api;
    this.#commands = commands;
    this.#money = money;
    this.#sizes = sizes;
  }

  /** @param {number} balance */
  show(balance) {
    this.#balance = balance;
    find("#balance").textContent = this.#money.figure(balance);
  }

  /**
   * Leaves out what the events still to be drawn will pay, so the balance gives nothing away.
   *
   * @param {number} balance After all of the events.
   * @param {TableEvent[]} toCome
   */
  showBefore(balance, toCome) {
    const unseen = toCome.map((event) => (event.type === "settled" ? event.returned : 0));
    this.show(unseen.reduce((left, returned) => left - returned, balance));
  }

  /**
   * @param {number} stake
   * @returns {Promise<boolean>} Whether the player has that much, after any deposits.
   */
  async cover(stake) {
    // Another window may have won or deposited it since.
    if (stake > this.#balance) this.show((await this.#api.me()).balance);
    while (stake > this.#balance) {
      if (!(await this.offerDeposit(stake - this.#balance))) return false;
    }
    return true;
  }

  /**
   * @param {number} [missing] What a bet is short by, if that is why we ask.
   * @returns {Promise<boolean>} Whether the player made a deposit.
   */
  async offerDeposit(missing = 0) {
    const amount = await this.#ask(missing);
    if (!amount) return false;
    this.#commands.pressed();
    this.show((await this.#commands.deposit(amount)).balance);
    return true;
  }

  /**
   * @param {number} missing
   * @returns {Promise<number>}
   */
  #ask(missing) {
    const { usual, max } = this.#sizes;
    const enough = [usual / 10, usual, usual * 10].filter((amount) => amount >= missing);
    const buttons = (enough.length ? enough : [Math.min(missing, max)]).map((amount) => {
      const properties = { className: "button primary", value: String(amount) };
      return make("button", properties, `+ ${this.#money.onChip(amount)}`);
    });
    find("#deposit-amounts").replaceChildren(...buttons);
    find("#deposit-reason").textContent = missing
      ? `You are ${this.#money.withCode(missing)} short for that bet. Play money is free.`
      : "It is free, and worth nothing but the game.";
    this.#dialog.returnValue = "";
    this.#dialog.showModal();
    return new Promise((answer) => {
      const closed = () => answer(Number(this.#dialog.returnValue));
      this.#dialog.addEventListener("close", closed, { once: true });
    });
  }
}
