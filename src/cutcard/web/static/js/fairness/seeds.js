// The browser's own record of what the house committed to, what was sent, and what was dealt.

/** @import { MultiplierCard, Round } from "../types.js" */
import { randomHex } from "../shared/hex.js";
import { load, playerKey, store } from "../shared/storage.js";

/**
 * @typedef {object} Pledge The seed was picked after the commitment.
 * @property {string} commitment
 * @property {string} seed
 * @property {boolean} [isShared] It was sent to a shared table, to be one seed among several.
 *
 * @typedef {{ pledge?: Pledge | undefined, cards?: string, reveal?: string }} Witnessed
 */

export const UNSEEN = "??";
const MOST_REMEMBERED = 500;

/** @type {Promise<unknown>} */
let changeOfSeed = Promise.resolve();

/** @param {MultiplierCard[]} reveal */
export function written(reveal) {
  return reveal.map(({ card, times }) => `${card}:${times}`).join(" ");
}

export function ownSeed() {
  return load(playerKey("own-seed"), "");
}

/**
 * The next shoe takes the text as it is. By then the house knows it, so later ones add to it.
 *
 * @param {string} commitment
 * @param {string} text Empty, to leave every seed to the browser.
 * @param {boolean} isShared
 */
export function chooseSeed(commitment, text, isShared) {
  store(playerKey("own-seed"), text);
  remember(listOf(isShared), commitment, text || randomHex());
}

/** @param {Promise<unknown>} retiring No round is dealt until the old shoe is gone. */
export function holdDealUntil(retiring) {
  changeOfSeed = Promise.allSettled([changeOfSeed, retiring]);
}

/**
 * One commitment always gets the same seed, so a house cannot refuse a deal to draw another.
 *
 * @param {string} commitment
 * @param {boolean} [isShared]
 * @returns {Promise<Pledge>}
 */
export async function pledgeAgainst(commitment, isShared = false) {
  await changeOfSeed;
  const seed = seeds(isShared)[commitment] ?? [ownSeed(), randomHex()].filter(Boolean).join("-");
  remember(listOf(isShared), commitment, seed);
  return { commitment, seed, isShared };
}

/**
 * A private shoe must have no other seed, or the house could add one of its choosing.
 *
 * @param {Pledge} pledge
 * @param {string} clientSeed The shoe's.
 */
export function isKept({ seed, isShared }, clientSeed) {
  return (isShared ? clientSeed.split("\n") : [clientSeed]).includes(seed);
}

/**
 * @param {Round} round
 * @param {Pledge} sent With the bets that it was dealt on.
 */
export function noteDeal({ id, shoe }, sent) {
  remember("rounds", id, { pledge: shoe.rounds_before ? pledgeFor(shoe) : sent });
}

/** @param {Round} round One that has been shown to its end. */
export function noteCards({ id, events }) {
  /** @type {string[]} */
  const cards = [];
  let reveal = "";
  for (const event of events) {
    if (event.type === "hole-card-dealt") cards.push(UNSEEN);
    else if (event.type === "hole-card-shown") cards[cards.indexOf(UNSEEN)] = event.card;
    else if (event.type === "multipliers-revealed") reveal = written(event.cards);
    else if ("card" in event) cards.push(event.card);
  }
  remember("rounds", id, { cards: cards.join(" "), reveal, ...rounds()[id] });
}

/**
 * @param {{ commitment: string, client_seed: string }} shoe As the house gives it.
 * @returns {(roundId: string) => Witnessed}
 */
export function witnessOf(shoe) {
  const [noted, pledge] = [rounds(), pledgeFor(shoe)];
  return (id) => ({ ...noted[id], pledge: noted[id]?.pledge ?? pledge });
}

/** @param {{ commitment: string, client_seed: string }} shoe */
export function pledgeFor({ commitment, client_seed }) {
  const pledges = [false, true].flatMap((isShared) => {
    const seed = seeds(isShared)[commitment];
    return seed === undefined ? [] : { commitment, seed, isShared };
  });
  return pledges.find((pledge) => isKept(pledge, client_seed));
}

/** @param {boolean} isShared */
function listOf(isShared) {
  return isShared ? "shared-seeds" : "seeds";
}

/** @param {boolean} isShared */
function seeds(isShared) {
  return load(listOf(isShared), /** @type {Record<string, string>} */ ({}));
}

function rounds() {
  return load("rounds", /** @type {Record<string, Witnessed>} */ ({}));
}

/**
 * @param {"seeds" | "shared-seeds" | "rounds"} list
 * @param {string} key
 * @param {string | Witnessed} value
 */
function remember(list, key, value) {
  const entries = Object.entries({ ...load(list, {}), [key]: value });
  store(list, Object.fromEntries(entries.slice(-MOST_REMEMBERED)));
}
