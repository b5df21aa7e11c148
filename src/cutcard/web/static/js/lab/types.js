/**
 * @typedef {{ name: string, source: string }} Draft A rule file's name and its text.
 * @typedef {{ do: string, key: (string | number)[], values?: string[] }} Edit
 * @typedef {{ what: string, done: number, total: number }} Progress
 * @typedef {{ line: number | null, problem: string }} Mistake
 *
 * @typedef {object} Bet
 * @property {string} id
 * @property {string} stamp Changes whenever its figures may.
 * @property {string} [chances] Likewise, whatever its odds. The main bet has none.
 * @property {Record<string, string>} [odds] By line.
 *
 * @typedef {{ id: string, name: string, version: string, bets: Bet[] }} Game
 *
 * @typedef {object} Sheet A draft as the server reads it.
 * @property {string} source
 * @property {string} title
 * @property {string} bet
 * @property {number | null} line
 * @property {string | null} added The id of the field that an edit added.
 * @property {Mistake[]} mistakes
 * @property {Game | null} game None while there is a mistake.
 * @property {Record<string, string | null>} html By the id of the element that it fills.
 */

export {};
