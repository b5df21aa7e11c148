// Shuffle version 1, written from docs/shuffling.md. It shares no code with the server's.

import { hexOf } from "../shared/hex.js";
import { hmac, sha256 } from "./sha256.js";

/**
 * @typedef {{ server_seed: string, client_seed: string }} Seeds
 * @typedef {{ cards: number, times: string | null, weight: number }} Kind
 * @typedef {{ decks: number, removed_ranks?: string, seats?: number }} Decks
 * @typedef {Decks & { kinds: Kind[], mix: { times: string, weight: number }[] }} Draws
 */

export const SHUFFLE_VERSION = 1;
const WORD_RANGE = 2n ** 64n;
const RANKS = "A23456789TJQK";
const USUAL_SEATS = 5;
const [MOST_POINTS_A_SEAT, MOST_DEALER_POINTS] = [120, 26];

/** @param {Decks} decks */
function deckOf({ removed_ranks = "" }) {
  const ranks = [...RANKS].filter((rank) => !removed_ranks.includes(rank));
  return [..."shdc"].flatMap((suit) => ranks.map((rank) => rank + suit));
}

/** @param {string[]} cards */
function pointsOf(cards) {
  return cards.reduce((sum, card) => sum + Math.min(RANKS.indexOf(card.charAt(0)) + 1, 10), 0);
}

/** @param {string} hex */
function bytesOf(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

class Stream {
  #words;

  /**
   * @param {Seeds} seeds
   * @param {string} purpose
   */
  constructor(seeds, purpose) {
    this.#words = wordsOf(seeds, purpose);
  }

  /** @param {number} bound */
  below(bound) {
    const fair = WORD_RANGE - (WORD_RANGE % BigInt(bound));
    for (;;) {
      const word = this.#words.next().value;
      if (word < fair) return Number(word % BigInt(bound));
    }
  }

  /**
   * @template {{ weight: number }} Entry
   * @param {Entry[]} entries
   */
  weighted(entries) {
    let left = this.below(entries.reduce((sum, { weight }) => sum + weight, 0));
    return entries.find(({ weight }) => (left -= weight) < 0);
  }

  /** @param {string[]} cards */
  shuffle(cards, count = cards.length) {
    const pile = [...cards];
    for (let place = 0; place < count; place++) {
      const other = place + this.below(pile.length - place);
      [pile[place], pile[other]] = [pile[other] ?? "", pile[place] ?? ""];
    }
    return pile.slice(0, count);
  }
}

/**
 * @param {Seeds} seeds
 * @param {string} purpose
 * @returns {Generator<bigint, never>}
 */
function* wordsOf({ server_seed, client_seed }, purpose) {
  for (let block = 0; ; block++) {
    const message = new TextEncoder().encode(`${purpose}:${block}:${client_seed}`);
    const digest = new DataView(hmac(bytesOf(server_seed), message).buffer);
    for (const at of [0, 8, 16, 24]) yield digest.getBigUint64(at);
  }
}

/** @param {string} serverSeed */
export function commitmentTo(serverSeed) {
  return hexOf(sha256(bytesOf(serverSeed)));
}

/**
 * @param {Seeds} seeds
 * @param {Decks} draws
 */
export function shoeOf(seeds, draws) {
  return new Stream(seeds, "shoe").shuffle(Array(draws.decks).fill(deckOf(draws)).flat());
}

/**
 * Every card that a round could draw, in order.
 *
 * @param {Seeds} seeds
 * @param {Decks} draws
 * @param {string[]} shoe
 * @param {number} cardsBefore
 */
export function cardsFor(seeds, draws, shoe, cardsBefore) {
  const discards = new Stream(seeds, "discards").shuffle(shoe.slice(0, cardsBefore));
  const deck = deckOf(draws);
  const seats = Math.max(draws.seats ?? USUAL_SEATS, USUAL_SEATS);
  const enough = Math.floor((seats * MOST_POINTS_A_SEAT + MOST_DEALER_POINTS) / pointsOf(deck)) + 1;
  const spareDecks = Array(Math.max(enough - draws.decks, 0)).fill(deck);
  const spare = new Stream(seeds, "spare").shuffle(spareDecks.flat());
  return [...shoe.slice(cardsBefore), ...discards, ...spare];
}

/**
 * @param {Seeds} seeds
 * @param {Draws} draws
 * @param {number} roundsBefore
 */
export function revealFor(seeds, draws, roundsBefore) {
  const { kinds, mix } = draws;
  const stream = new Stream(seeds, `reveal-${roundsBefore}`);
  const kind = kinds.length ? stream.weighted(kinds) : undefined;
  if (!kind) return [];
  const cards = stream.shuffle(deckOf(draws), kind.cards);
  return cards.map((card) => ({ card, times: kind.times ?? stream.weighted(mix)?.times ?? "" }));
}
