// What the school's page and its route say to each other.

/** @import { TableEvent } from "../types.js" */

/**
 * @typedef {{ id: string, label: string, key: string, amount: "none" | "optional" | "needed" }} Choice
 * @typedef {[choice: string, amount: string, ms: number]} Answer
 * @typedef {{ drill: string, seed: string, rounds: number, seconds?: number, kinds: string[] }} Test
 * @typedef {{ game: string, version: string, name: string, test: Test, answers: Answer[] }} Paper
 * @typedef {{ paper: Paper, pace: string, askedAt?: number, isUnread?: boolean }} Sitting
 *
 * @typedef {object} Question
 * @property {string} text
 * @property {string} detail
 * @property {Choice[]} choices
 * @property {string | null} bet
 * @property {number | null} seat
 * @property {number | null} hand
 * @property {number | null} offered
 *
 * @typedef {object} Correction
 * @property {string} right
 * @property {string} why
 * @property {[number: string, topic: string, text: string][]} rules
 * @property {[house: number, words: string]} cost
 *
 * @typedef {object} Standing
 * @property {{ question: Question, given: string, correction: Correction | null } | null} mark
 * @property {[right: number, asked: number]} score
 * @property {number} round
 * @property {number} rounds
 * @property {TableEvent[]} closing
 * @property {TableEvent[]} seen
 * @property {boolean} is_new_round
 * @property {TableEvent[]} events
 * @property {Question | null} question
 * @property {string | null} result Markup, at the end.
 */

export {};
