// What the player has to bet with, and the deposits that top it up.

/** @import { Grant, Me } from "../types.js" */
import * as api from "../api/api.js";
import * as commands from "../api/commands.js";
import { find, findAs, make } from "../shared/dom.js";
import * as bus from "../table/event-bus.js";
import { currency, felt, game, money, setup } from "../table/table.js";

const dialog = findAs(HTMLDialogElement, "#deposit");
/** As the house last gave it. */
export let balance = 0;
/** The part of it that was won by cards which are not on the felt yet. */
let unseen = 0;
export let isKnown = false;
/** @type {Grant[]} Those that can be staked at this table, the soonest to expire first. */
export let goldenChips = [];
/** @type {((needed: number) => Promise<boolean>) | undefined} A site's, in place of deposits. */
let cashier;

/**
 * @param {number} amount
 * @param {number} [stillUnseen]
 */
export function show(amount, stillUnseen = unseen) {
  const before = seen();
  [balance, unseen, isKnown] = [amount, stillUnseen, true];
  find("#balance").textContent = money.figure(seen());
  if (seen() !== before) bus.emit("balance", seen());
}

function seen() {
  return Math.max(balance - unseen, 0);
}

export async function countGoldenChips() {
  /** @type {Grant[]} */
  const held = await api.get("golden-chips");
  goldenChips = held.filter((each) => each.currency === currency && each.games.includes(game.id));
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
    if (!(await topUp(stake, stake - balance))) return false;
  }
  return true;
}

/** @param {NonNullable<typeof cashier>} awaitMoney */
export function useCashier(awaitMoney) {
  cashier = awaitMoney;
}

/**
 * @param {number} [needed] The balance that a bet takes, if that is why we ask.
 * @param {number} [missing]
 * @returns {Promise<boolean>} Whether the balance has grown.
 */
export async function topUp(needed = 0, missing = 0) {
  if (cashier) return cashier(needed);
  const short = missing ? `You are ${money.withCode(missing)} short for that bet.` : "";
  if (!setup.deposit) {
    felt.notice.warn(short);
    return false;
  }
  const { usual, max } = setup.deposit;
  const enough = [usual / 10, usual, usual * 10].filter((amount) => amount >= missing);
  const buttons = (enough.length ? enough : [Math.min(missing, max)]).map((amount) => {
    const properties = { className: "button primary", value: String(amount) };
    return make("button", properties, `+ ${money.onChip(amount)}`);
  });
  find("#deposit-amounts").replaceChildren(...buttons);
  find("#deposit-reason").textContent = short
    ? `${short} Play money is free.`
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
