// What the table does when the house says no.

import { connection } from "../api/api.js";
import * as commands from "../api/commands.js";
import { tellOtherTabs } from "../shared/other-tabs.js";
import { asRefusal, Refusal } from "../shared/request.js";
import * as session from "../site/session.js";
import * as bus from "../table/event-bus.js";
import { felt } from "../table/table.js";
import * as wallet from "./wallet.js";

const READING_MS = 2000;
/** This page was drawn for rules, or a session, that the server no longer has. */
const OUT_OF_DATE = ["rules-changed", "no-such-game", "no-such-currency", "bad-csrf-token"];
/** The page has checked the opening bets against its limits, so those must have changed. */
const LIMITS_CHANGED = ["below-limit", "above-limit", "above-table-limit"];

/**
 * @param {"bets" | "move"} what Opening bets, or anything later in the round.
 * @param {() => Promise<unknown>} send It is tried again after a deposit.
 * @param {(code: string) => Promise<boolean>} catchUp True if the table had moved on, and the
 *   player has been told.
 * @returns {Promise<boolean>} Whether the house accepted it.
 */
export async function attempt(what, send, catchUp) {
  try {
    await send();
    tellOtherTabs();
    return true;
  } catch (error) {
    const refusal = asRefusal(error);
    const { code, needed, missing } = refusal;
    if (missing) return (await wallet.topUp(needed, missing)) && attempt(what, send, catchUp);
    if (await catchUp(code)) return false;
    if (what === "bets" && LIMITS_CHANGED.includes(code)) await reload();
    await explain(refusal);
    return false;
  }
}

/** @param {unknown} error A refusal, or a fault of the page's own. */
export async function explain(error) {
  if (!(error instanceof Refusal)) {
    felt.notice.warn("Something went wrong. Reload the page to carry on.");
    return reportError(error);
  }
  const { code, message } = error;
  if (code === commands.EXPIRED) return; // The player has been told.
  if (code === "not-signed-in" && connection.site) await session.end(connection.site);
  // A browser that keeps no cookie is a stranger from the first, and would reload for ever.
  if (code === "not-signed-in" && !wallet.isKnown) {
    felt.notice.say({ text: "Allow cookies for this site, then reload the page" });
  } else if (code === "not-signed-in") await reload("You are no longer signed in here");
  else if (OUT_OF_DATE.includes(code)) await reload();
  else if (code === "loss-limit") bus.emit("limited", message);
  else felt.notice.warn(message);
}

/** @returns {Promise<never>} */
export function reload(text = "This table has changed. Loading it again…") {
  felt.notice.prompt();
  felt.notice.say({ text });
  return new Promise(() => setTimeout(() => location.reload(), READING_MS));
}
