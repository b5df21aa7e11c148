// The page of a private table that an operator's site launched.

import "../table/page.js";
import { catchUp, start } from "../play/controller.js";
import { openRound } from "../play/drawing.js";
import { privateClient, WELCOME } from "../play/private-client.js";
import * as wallet from "../play/wallet.js";
import * as bus from "../table/event-bus.js";
import { currency, felt, game, setup } from "../table/table.js";
import { awaitMoney } from "./cashier.js";
import { on, tell } from "./messages.js";
import { stoppable } from "./stopping.js";

if (!setup.deposit) wallet.useCashier(awaitMoney);
on("refresh", catchUp);
void bus.next("resumed").then(narrate);
felt.notice.say(WELCOME);
start(stoppable(privateClient));

/** The site hears of a result when the player sees it, and no sooner. */
function narrate() {
  let latest = openRound()?.id ?? null;
  tell("ready", { game: game.id, currency, balance: wallet.balance, round: latest });
  bus.on("balance", (balance) => tell("balance", { currency, balance }));
  bus.on("accepted", ({ id }) => {
    if (id !== latest) tell("round-start", { round: (latest = id) });
  });
  bus.on("shown", ({ id, staked, returned, voided }) =>
    tell("round-end", { round: id, currency, staked, returned, voided }),
  );
}
