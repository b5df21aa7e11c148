// Shuffle version 1, written from docs/shuffling.md. It shares no code with the server's.

import { hexOf } from "../shared/hex.js";
import { hmac, sha256 } from "./sha256.js";

/**
 * @typedef {{ server_seed: string, client_seed: string }} Seeds
 * @typedef {{ cards: number, times: string | null, weight: number }} Kind
 * @typedef {{ decks: number, kinds: Kind[], mix: { times: string, weight: number }[] }} Draws
 */

export const SHUFFLE_VERSION = 1;
const WORD_RANGE = 2n ** 64n;
const DECK = [..."shdc"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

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
 * @param {number} decks
 */
export function shoeOf(seeds, decks) {
  return new Stream(seeds, "shoe").shuffle(Array(decks).fill(DECK).flat());
}

/**
 * Every card that a round could draw, in order.
 *
 * @param {Seeds} seeds
 * @param {string[]} shoe
 * @param {number} cardsBefore
 */
export function cardsFor(seeds, shoe, cardsBefore) {
  const discards = new Stream(seeds, "discards").shuffle(shoe.slice(0, cardsBefore));
  const spare = shoe.length === DECK.length ? new Stream(seeds, "spare").shuffle(DECK) : [];
  return [...shoe.slice(cardsBefore), ...discards, ...spare];
}

/**
 * @param {Seeds} seeds
 * @param {Draws} draws
 * @param {number} roundsBefore
 */
export function revealFor(seeds, { kinds, mix }, roundsBefore) {
  const stream = new Stream(seeds, `reveal-${roundsBefore}`);
  const kind = kinds.length ? stream.weighted(kinds) : undefined;
  if (!kind) return [];
  const cards = stream.shuffle(DECK, kind.cards);
  return cards.map((card) => ({ card, times: kind.times ?? stream.weighted(mix)?.times ?? "" }));
}
