// Asks the site for money, and waits for it to arrive.

import * as commands from "../api/commands.js";
import * as wallet from "../play/wallet.js";
import { find, findAs, interrupt, setText } from "../shared/dom.js";
import { currency, money } from "../table/table.js";
import { askInstead, on, tell } from "./messages.js";

/** A site need not say when it has paid, and cannot if the table is a whole page. */
const LOOK_EVERY_MS = 1500;

const dialog = findAs(HTMLDialogElement, "#cashier");
let missing = 0;
/** @type {(value?: unknown) => void} */
let wake = () => {};

askInstead(find("a", dialog), callCashier);
dialog.addEventListener("close", () => wake());
on("refresh", () => wake());

/**
 * @param {number} needed The balance that a bet takes, or 0 if any more will do.
 * @returns {Promise<boolean>} False if the player gave up.
 */
export async function awaitMoney(needed) {
  await wallet.refresh();
  const wanted = needed || wallet.balance + 1;
  try {
    while (wallet.balance < wanted) {
      show(needed);
      await new Promise((done) => setTimeout((wake = done), LOOK_EVERY_MS));
      if (dialog.open) await wallet.refresh();
      if (!dialog.open) return false;
    }
  } finally {
    dialog.close();
  }
  commands.pressed();
  return true;
}

export function stopWaiting() {
  dialog.close();
}

/** @param {number} needed */
function show(needed) {
  missing = Math.max(needed - wallet.balance, 0);
  const short = missing ? `You are ${money.withCode(missing)} short for that bet. ` : "";
  setText(find("#cashier-reason"), `${short}Play goes on as soon as the money is here.`);
  if (dialog.open) return;
  interrupt(dialog);
  callCashier();
}

function callCashier() {
  tell("cashier", { currency, missing });
}
