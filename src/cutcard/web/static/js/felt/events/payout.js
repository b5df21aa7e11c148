// Paying and taking each bet, and saying how the round came out.

/** @import { Result } from "../../types.js" */
/** @import { Felt } from "../felt.js" */
import { find } from "../../shared/dom.js";
import { burst, shower } from "../sparks.js";
import { verdictOn } from "./verdict.js";

const CHIPS_MS = 420;
/** The next bet is settled while this one's chips are still moving. */
const NEXT_BET_MS = 240;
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
  const { seat, hand } = result;
  const { motion, seats } = felt;
  const [spot, verdict] = [felt.spot(result), verdictOn(result, felt.money)];
  const { net, why, figure, lesson } = verdict;
  const at = seat === null || hand === null ? null : { seat, hand };
  const name = at ? seats.nameOf(at) : spot.name;
  felt.results.add(name, verdict);
  felt.tell(`${name}: ${lesson ?? `${why}.`} ${figure}.`);
  if (at) seats.hand(at).settle(verdict);
  else spot.showNet(verdict);
  felt.placards.markLine(result);
  if (verdict.chipIsUsed) spot.showGoldenChip(0);

  if (net !== 0 && !motion.instant) {
    const [rack, loose] = [find(".rack", felt.root), spot.looseChips(Math.abs(net))];
    felt.play("chips");
    if (net > 0) await motion.arrive(loose, rack.getBoundingClientRect(), CHIPS_MS);
    else void motion.sendCopy(loose, rack, CHIPS_MS);
    loose.remove();
  }
  spot.add(net);
  if (net <= 0) await motion.pause(NEXT_BET_MS);

  // A Charlie is paid while other hands are still to play, so it cannot wait for the summing up.
  if (lesson && seats.inPlay) {
    felt.pointTo();
    felt.notice.say({ text: name, detail: lesson });
    await motion.pause(LESSON_MS);
  }
}

/**
 * Only a round that leaves the player better off is celebrated.
 *
 * @param {Felt} felt
 * @param {{ voided: boolean }} round
 * @param {string} [who] In a replay, the player who is being watched.
 */
export function sumUp(felt, { voided }, who) {
  const { notice, results } = felt;
  const { net, staked, chipIsUsed, story: detail } = results;
  const amount = felt.money.figure(Math.abs(net));
  /** @param {string} verb */
  const does = (verb) => (who ? `${who} ${verb}s` : `You ${verb}`);
  felt.pointTo();
  results.show();
  if (voided) {
    notice.say(VOIDED);
  } else if (net > 0) {
    const isBig = net >= BIG_WIN * staked;
    notice.say({ text: `${does("win")} ${amount}`, detail, tone: "win" });
    felt.play(isBig ? "jackpot" : "win");
    burst(felt, find("#notice", felt.root), 14);
    if (isBig) shower(felt, 36);
  } else if (net < 0) {
    notice.say({ text: `${does("lose")} ${amount}`, detail });
  } else {
    notice.say({ text: chipIsUsed ? "The Golden Chip is used" : `${does("break")} even`, detail });
  }
}
