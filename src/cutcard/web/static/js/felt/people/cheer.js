// A dealer's bust that pays anyone is celebrated by everyone, watchers too.

/** @import { Felt } from "../felt.js" */
import { find } from "../../shared/dom.js";
import { burst, shower } from "../sparks.js";

const BANNER_MS = { plain: 1800, grand: 2600 };
const CHIP_EVERY_PX = 30;

let timer = 0;

/**
 * @param {Felt} felt With its round settled.
 * @returns {boolean} Whether there was anything to cheer.
 */
export function cheer(felt) {
  const { root, people, dealer, money } = felt;
  if (!people.isShared || dealer.ending !== "bust" || felt.motion.instant) return false;
  const wins = felt.settled.filter(({ net }) => net > 0);
  const sideWins = wins.filter(({ spot }) => spot.isOnDealer);
  const paid = [...sideWins, ...wins.filter(({ reason }) => reason === "dealer-bust")];
  if (paid.length === 0) return false;

  const kind = sideWins.length ? "grand" : "plain";
  const total = money.figure(paid.reduce((sum, { net }) => sum + net, 0));
  const sideBet = felt.sideBets[sideWins[0]?.spot.bet ?? ""]?.name;
  const headline = sideBet ? `${sideBet} pays!` : "Dealer busts!";
  const detail = `${sideBet ? "Dealer busts, and the" : "The"} table wins ${total}`;
  find(".cheer b", root).textContent = headline;
  find(".cheer span", root).textContent = detail;
  root.dataset.cheer = kind;
  felt.tell(`${headline} ${detail}.`);
  felt.play("cheer", sideWins.length);
  for (const win of root.querySelectorAll('.standing[data-outcome="win"]')) burst(felt, win, 8);
  if (kind === "grand") shower(felt, Math.round(root.offsetWidth / CHIP_EVERY_PX));
  // Not at the dealer's pace: nothing waits for it, and it has to be read. The result is under it.
  clearTimeout(timer);
  timer = setTimeout(() => delete root.dataset.cheer, BANNER_MS[kind]);
  return true;
}
