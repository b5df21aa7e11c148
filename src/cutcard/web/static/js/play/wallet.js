// The balance as the player sees it, and the deposits that top it up.

/** @import { Me } from "../types.js" */
import * as api from "../api/api.js";
import * as commands from "../api/commands.js";
import { find, findAs, make } from "../shared/dom.js";
import { currency, money, setup } from "../table/table.js";

const dialog = findAs(HTMLDialogElement, "#deposit");
let balance = 0;

/** @param {number} amount */
export function show(amount) {
  balance = amount;
  find("#balance").textContent = money.figure(balance);
}

export async function refresh() {
  /** @type {Me} */
  const me = await api.get(`me?currency=${currency}`);
  show(me.balance);
  return me;
}

/**
 * @param {number} stake
 * @returns {Promise<boolean>} Whether the player has that much, after any deposits.
 */
export async function cover(stake) {
  if (stake > balance) await refresh(); // Another window may have won or deposited it since.
  while (stake > balance) {
    if (!(await offerDeposit(stake - balance))) return false;
  }
  return true;
}

/**
 * @param {number} [missing] What a bet is short by, if that is why we ask.
 * @returns {Promise<boolean>} Whether the player made a deposit.
 */
export async function offerDeposit(missing = 0) {
  const { usual, max } = setup.deposit;
  const enough = [usual / 10, usual, usual * 10].filter((amount) => amount >= missing);
  const buttons = (enough.length ? enough : [Math.min(missing, max)]).map((amount) => {
    const properties = { className: "button primary", value: String(amount) };
    return make("button", properties, `+ ${money.onChip(amount)}`);
  });
  find("#deposit-amounts").replaceChildren(...buttons);
  find("#deposit-reason").textContent = missing
    ? `You are ${money.withCode(missing)} short for that bet. Play money is free.`
    : "It is free, and worth nothing but the game.";
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));

  const amount = Number(dialog.returnValue);
  if (!amount) return false;
  commands.pressed();
  show((await commands.send("deposit", "deposits", { amount, currency })).balance);
  return true;
}
