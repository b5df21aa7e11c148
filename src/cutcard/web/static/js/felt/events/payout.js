// Paying and taking each bet, and saying how the round came out.

/** @import { Result } from "../../types.js" */
/** @import { Felt } from "../felt.js" */
/** @import { Spot } from "../parts/spot.js" */
import { find, make } from "../../shared/dom.js";
import { cheer } from "../people/cheer.js";
import { drawPeople } from "../people/draw.js";
import { burst, shower } from "../sparks.js";
import { verdictOn } from "./verdict.js";

const CHIPS_MS = 420;
/** The next bet is settled while this one's chips are still moving. */
const NEXT_BET_MS = 240;
const OTHERS_BET_MS = 80;
const LESSON_MS = 1600;
/** A round that wins this many times its stake gets a shower of chips. */
const BIG_WIN = 8;
const VOIDED = {
  text: "The house has voided this round",
  detail: "Every bet that was not yet settled is returned.",
};

/**
 * @param {Felt} felt
 * @param {Result} result
 */
export async function pay(felt, result) {
  const { seat, hand, player, reason } = result;
  const { motion, seats, people } = felt;
  const [spot, verdict] = [felt.spot(result), verdictOn(result, felt.money)];
  const { net, why, figure, lesson } = verdict;
  const at = seat === null || hand === null ? null : { seat, hand };
  const name = at ? seats.nameOf(at) : people.credit(result, spot.name);
  felt.settled.push({ name, player, spot, reason, ...verdict });
  felt.tell(`${name}: ${lesson ?? `${why}.`} ${figure}.`);
  felt.placards.markLine(result);
  if (people.isAside(result)) return;
  if (at) seats.hand(at).settle(verdict);
  else spot.showNet(verdict);
  if (verdict.chipIsUsed) spot.showGoldenChip(0);

  const moving = moveChips(felt, spot, net);
  if (!people.isYou(player)) {
    spot.add(net);
    return motion.beat(OTHERS_BET_MS);
  }
  await moving;
  spot.add(net);
  if (net <= 0) await motion.pause(NEXT_BET_MS);

  // A hand that is paid while others are still to play cannot wait for the summing up.
  if (lesson && seats.inPlay) {
    felt.pointTo();
    felt.notice.say({ text: name, detail: lesson });
    await motion.pause(LESSON_MS);
  }
}

/**
 * @param {Felt} felt
 * @param {Spot} spot
 * @param {number} net Winnings come from the rack, and are waited for. Losses go to it.
 */
async function moveChips(felt, spot, net) {
  const { motion } = felt;
  if (net === 0 || motion.instant) return;
  const [rack, loose] = [find(".rack", felt.root), spot.looseChips(Math.abs(net))];
  felt.play("chips");
  if (net > 0) await motion.arrive(loose, rack.getBoundingClientRect(), CHIPS_MS);
  else void motion.sendCopy(loose, rack, CHIPS_MS);
  loose.remove();
}

/**
 * Only a round that leaves the player better off is celebrated.
 *
 * @param {Felt} felt
 * @param {{ voided: boolean }} round
 * @param {string} [who] In a replay, the player who is being watched.
 */
export function sumUp(felt, { voided }, who) {
  const { notice, people } = felt;
  const settled = felt.settled.filter(({ player }) => people.isYou(player));
  const net = settled.reduce((sum, each) => sum + each.net, 0);
  const detail = storyOf(settled, Math.sign(net));
  const amount = felt.money.figure(Math.abs(net));
  /** @param {string} verb */
  const does = (verb) => (who ? `${who} ${verb}s` : `You ${verb}`);
  felt.turns.clear();
  felt.pointTo();
  listResults(felt.root, settled);
  if (!voided) people.tally(felt.settled);
  drawPeople(felt);
  const isCheered = cheer(felt);
  if (voided) {
    notice.say(VOIDED);
  } else if (people.isShared && settled.length === 0) {
    notice.say(forWatcher(felt));
  } else if (net > 0) {
    const isBig = net >= BIG_WIN * settled.reduce((sum, { stake }) => sum + stake, 0);
    notice.say({ text: `${does("win")} ${amount}`, detail, tone: "win" });
    if (isBig || !isCheered) felt.play(isBig ? "jackpot" : "win");
    burst(felt, find("#notice", felt.root), 14);
    if (isBig) shower(felt, 36);
  } else if (net < 0) {
    notice.say({ text: `${does("lose")} ${amount}`, detail });
  } else {
    const chipIsUsed = settled.some((each) => each.chipIsUsed);
    notice.say({ text: chipIsUsed ? "The Golden Chip is used" : `${does("break")} even`, detail });
  }
}

/** @param {Felt} felt */
function forWatcher({ dealer, people }) {
  const winners = [...people.nets].filter(([, net]) => net > 0).map(([player]) => player);
  const names = people.list(winners) || "Nobody";
  return {
    text: dealer.ending === "bust" ? "Dealer busts" : `Dealer has ${dealer.total}`,
    detail: `${names} ${winners.length > 1 ? "win" : "wins"}.`,
  };
}

/**
 * Of the bets that went the way of the round, the largest; of equals, one with an unusual rule.
 *
 * @param {Felt["settled"]} settled
 * @param {number} sign Of the round's net result.
 */
function storyOf(settled, sign) {
  const [told] = settled
    .filter(({ net }) => Math.sign(net) === sign)
    .sort((a, b) => sign * (b.net - a.net) || Number(!a.lesson) - Number(!b.lesson));
  if (!told) return "";
  const words = told.lesson ?? told.why;
  return settled.length === 1 ? words : `${told.name}: ${words}`;
}

/**
 * The list opens from a button beside the dealer's notice.
 *
 * @param {HTMLElement} root
 * @param {Felt["settled"]} settled
 */
function listResults(root, settled) {
  const largestFirst = settled.toSorted((a, b) => Math.abs(b.net) - Math.abs(a.net));
  const rows = largestFirst.map(({ name, why, lesson, figure, outcome }) => {
    const what = make("span", {}, `${name} `, make("small", {}, `${why} `));
    const row = { className: "spread", title: lesson ?? "", dataset: { outcome } };
    return make("li", row, what, make("b", {}, figure));
  });
  find("#results ul", root).replaceChildren(...rows);
  find("#open-results", root).hidden = settled.length < 2;
}
