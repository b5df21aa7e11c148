/** @import { Money } from "../../shared/money.js" */
/** @import { Result } from "../../types.js" */

/**
 * @typedef {object} Figures
 * @property {"win" | "push" | "loss"} outcome
 * @property {string} figure
 * @property {string} brief The figure, where room is short.
 * @property {string} sign The outcome alone, where there is no room for a figure.
 *
 * @typedef {object} Reasons
 * @property {number} stake
 * @property {number} net
 * @property {boolean} chipIsUsed
 * @property {string} why
 * @property {string | undefined} lesson For a result that the totals alone do not explain.
 *
 * @typedef {Figures & Reasons} Verdict
 */

/** @type {Figures} */
const PUSH = { outcome: "push", figure: "Push", brief: "Push", sign: "=" };
/** @type {Figures} */
const VOID = { outcome: "push", figure: "Void", brief: "Void", sign: "" };
/** @type {Figures} */
const CHIP_USED = { outcome: "loss", figure: "Chip used", brief: "Used", sign: "−" };
/** @type {Figures} */
const NO_COST = { outcome: "push", figure: "No cost", brief: "Free", sign: "=" };
const LOSSES = ["lower", "bust", "dealer-blackjack", "surrender", "rescue"];

/** @type {Record<string, (why: string) => string>} By the reason that the house gives. */
const LESSONS = {
  "three-card-bust": (why) => `${why}, which here is a push.`,
  charlie: (why) => `${why}: so many cards without a bust is a win.`,
  "double-returned": () => "Dealer has blackjack: the double is returned.",
  "bet-returned": () => "Dealer has blackjack, and takes only the opening bet.",
  rescue: () => "Rescued: half of the stake is returned.",
  "seat-bust-push": (why) => `${why} exactly, so this bet is returned.`,
};

/**
 * How a bet came out, for the player's cash. Losing a Golden Chip or a free stake costs none, but
 * is no push.
 *
 * @param {Result} result
 * @param {Money} money
 * @returns {Verdict}
 */
export function verdictOn({ bet, stake, returned, reason, why, golden_chip: chip }, money) {
  const net = returned - stake;
  const chipIsUsed = chip?.kept === false;
  /** @type {Figures} */
  const free = LOSSES.includes(reason) ? { ...NO_COST, outcome: "loss", sign: "−" } : NO_COST;
  const unpaid = chipIsUsed ? CHIP_USED : stake || chip ? PUSH : free;
  const figures = net === 0 ? unpaid : inFigures(net, money);
  const isMainLine = bet === "main" && reason === "line";
  return {
    ...(reason === "void" ? VOID : figures),
    stake: stake + (chip?.value ?? 0),
    net,
    chipIsUsed,
    why: chip?.kept ? `${why}; chip returned` : why,
    lesson: isMainLine ? `${why}.` : LESSONS[reason]?.(why),
  };
}

/**
 * @param {number} net
 * @param {Money} money
 * @returns {Figures}
 */
export function inFigures(net, money) {
  if (net === 0) return PUSH;
  const sign = net > 0 ? "+" : "−";
  const brief = sign + money.onChip(Math.abs(net));
  return { outcome: net > 0 ? "win" : "loss", figure: money.signed(net), brief, sign };
}
