// The draft and its history, which outlast a reload.

/** @import { Draft } from "./types.js" */
import { keep, recall } from "../table/storage.js";

/** @typedef {{ now: Draft, start: Draft }} Step `start` is the game that the draft began as. */

const NAME = "lab:drafts";
const MOST_STEPS = 100;
const MOST_KEPT_CHARACTERS = 500_000;
const PAUSE_MS = 1500;

export class Drafts {
  /** @type {Step[]} */
  #steps;
  #at = -1;
  #typing = { place: "", atMs: 0 };

  /** A tab has a draft of its own, and a new tab begins with the latest of any. */
  constructor() {
    const none = { steps: /** @type {Step[]} */ ([]), at: -1 };
    ({ steps: this.#steps, at: this.#at } = recall(NAME, recall(NAME, none), "tab"));
  }

  get isEmpty() {
    return !this.#steps[this.#at];
  }

  get now() {
    return this.#step.now;
  }

  get start() {
    return this.#step.start;
  }

  get #step() {
    const blank = { name: "draft.toml", source: "" };
    return this.#steps[this.#at] ?? { now: blank, start: blank };
  }

  /** @param {Draft} draft */
  begin(draft) {
    this.#typing.place = "";
    this.#push({ now: draft, start: draft });
  }

  /**
   * @param {string} source
   * @param {string} [place] Where it was typed. Typing on in one place is one step.
   */
  change(source, place = "") {
    if (source === this.now.source) return;
    const step = { ...this.#step, now: { ...this.now, source } };
    if (place && place === this.#typing.place && Date.now() - this.#typing.atMs < PAUSE_MS) {
      this.#at -= 1;
    }
    this.#typing = { place, atMs: Date.now() };
    this.#push(step);
  }

  /** @param {-1 | 1} by Back to undo, and on to redo. */
  canGo(by) {
    return Boolean(this.#steps[this.#at + by]);
  }

  /** @param {-1 | 1} by */
  go(by) {
    if (this.canGo(by)) this.#at += by;
    this.#typing.place = "";
    this.#keep();
  }

  /** @param {Step} step */
  #push(step) {
    this.#steps = [...this.#steps.slice(0, this.#at + 1), step].slice(-MOST_STEPS);
    this.#at = this.#steps.length - 1;
    this.#keep();
  }

  /** Of a long file only the nearest steps are kept, since storage is small. */
  #keep() {
    const reach = Math.floor(MOST_KEPT_CHARACTERS / 4 / (this.now.source.length + 1));
    const first = Math.max(this.#at - reach, 0);
    const kept = { steps: this.#steps.slice(first, this.#at + reach + 1), at: this.#at - first };
    keep(NAME, kept, "tab");
    keep(NAME, kept);
  }
}
