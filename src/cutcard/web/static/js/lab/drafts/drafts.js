// This tab's draft, its history and what is typed beside it, which all outlast a reload.

/** @import { Draft, Edit, Step } from "../types.js" */
/** @import { Saved } from "./saved.js" */
import { randomHex } from "../../shared/hex.js";
import { load, store } from "../../shared/storage.js";
import { noteKept, savedDraft, savedDrafts, saveDraft } from "./saved.js";

/**
 * @typedef {object} History
 * @property {Step[]} steps
 * @property {number} at
 * @property {Record<string, Saved["typed"]>} [typed] By the draft's id.
 * @property {Record<string, string | undefined>} [seen] Likewise, its stamp as this tab saved it.
 * @property {Edit[]} [unsent]
 */

const NAME = "lab:drafts";
const MOST_STEPS = 100;
const MOST_KEPT_CHARACTERS = 500_000;
const PAUSE_MS = 1500;
const BLANK = { name: "draft.toml", source: "" };

export class Drafts {
  #steps;
  #at;
  #typed;
  #seen;
  #typing = { place: "", atMs: 0 };
  /** Edits from the form that the server has yet to carry out. */
  unsent;

  /** A new tab begins with the latest of any, and saves its changes as another draft. */
  constructor() {
    const latest = withIds(load(NAME, { steps: [], at: -1 }));
    const { steps, at, typed, seen, unsent } = withIds(load(NAME, latest, "tab"));
    this.#steps = steps;
    this.#at = at;
    this.#typed = typed ?? {};
    this.#seen = seen ?? {};
    this.unsent = unsent ?? [];
    for (const event of ["storage", "pageshow"]) {
      addEventListener(event, () => {
        if (this.#seen[this.id] && this.#isAnothers) this.save();
      });
    }
  }

  get isEmpty() {
    return !this.#steps[this.#at];
  }

  get id() {
    return this.#step.id;
  }

  get now() {
    return this.#step.now;
  }

  get start() {
    return this.#step.start;
  }

  /** @returns {Step} */
  get #step() {
    return this.#steps[this.#at] ?? { id: "", now: BLANK, start: BLANK };
  }

  /** Whether another tab has saved this draft since this one did. */
  get #isAnothers() {
    const saved = savedDraft(this.id);
    return Boolean(saved && saved.stamp !== this.#seen[this.id]);
  }

  /** @param {Draft} draft */
  begin(draft) {
    const id = randomHex();
    this.#typed[id] = { ...this.#typed[this.id] };
    this.#push({ id, now: draft, start: draft });
    this.#keepHistory();
  }

  /** @param {Saved} saved */
  resume({ step, typed, unsent, stamp }) {
    [this.#typed[step.id], this.#seen[step.id]] = [typed, stamp];
    this.unsent = unsent;
    this.#push(step);
    this.#keepHistory();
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
    this.#push(step, place);
    this.save();
  }

  /**
   * @param {string} title
   * @param {string[] | null} ids Of its bets, if it can be read.
   */
  describe(title, ids) {
    const step = this.#step;
    step.title = title;
    if (ids) step.bets = Object.fromEntries(ids.map((id) => [id, step.bets?.[id] ?? randomHex()]));
    this.#resave();
  }

  /**
   * @param {string} id
   * @returns {string | undefined} What tells the bet from a removed one that had its id.
   */
  identityOf(id) {
    return this.#step.bets?.[id];
  }

  /** @param {string} box */
  typedIn(box) {
    return this.#typed[this.id]?.[box];
  }

  /**
   * @param {string} box
   * @param {unknown} value
   */
  type(box, value) {
    this.#typed[this.id] = { ...this.#typed[this.id], [box]: value };
    this.save();
  }

  /** @param {-1 | 1} by Back to undo, and on to redo. */
  canGo(by) {
    return Boolean(this.#steps[this.#at + by]);
  }

  /** @param {-1 | 1} by */
  go(by) {
    if (this.canGo(by)) this.#at += by;
    this.#typing.place = "";
    this.#resave();
  }

  /** Never over what another tab has saved. */
  save() {
    if (this.#isAnothers) {
      const [old, id] = [this.id, randomHex()];
      for (const step of this.#steps) if (step.id === old) step.id = id;
      this.#typed[id] = this.#typed[old] ?? {};
    }
    const work = { step: this.#step, typed: this.#typed[this.id] ?? {}, unsent: this.unsent };
    this.#seen[this.id] = saveDraft(work) ?? this.#seen[this.id];
    this.#keepHistory();
  }

  /** A draft that has only been looked at is not worth a place among the saved ones. */
  #resave() {
    if (this.#seen[this.id]) this.save();
    else this.#keepHistory();
  }

  /**
   * @param {Step} step
   * @param {string} [place]
   */
  #push(step, place = "") {
    this.#typing = { place, atMs: Date.now() };
    this.#steps = [...this.#steps.slice(0, this.#at + 1), step].slice(-MOST_STEPS);
    this.#at = this.#steps.length - 1;
  }

  /** Of a long file only the nearest steps are kept, since storage is small. */
  #keepHistory() {
    const reach = Math.floor(MOST_KEPT_CHARACTERS / 4 / (this.now.source.length + 1));
    const first = Math.max(this.#at - reach, 0);
    const steps = this.#steps.slice(first, this.#at + reach + 1);
    const typed = Object.fromEntries(steps.map(({ id }) => [id, this.#typed[id]]));
    const history = { steps, at: this.#at - first, typed, unsent: this.unsent };
    const kept = [store(NAME, { ...history, seen: this.#seen }, "tab"), store(NAME, history)];
    noteKept("history", kept.every(Boolean));
  }
}

/**
 * A history stored without ids may be the only copy of its drafts, so the last state of each is saved.
 *
 * @param {History} history
 */
function withIds(history) {
  const steps = history.steps.filter((step) => !step.id);
  const ids = new Map(steps.map(({ start }) => [start.source, randomHex()]));
  for (const step of steps) step.id = ids.get(step.start.source) ?? "";
  const lastSteps = new Map(steps.slice(0, history.at + 1).map((each) => [each.id, each]));
  for (const step of lastSteps.values()) {
    const isSaved = savedDrafts().some((saved) => saved.step.now.source === step.now.source);
    if (!isSaved) saveDraft({ step, typed: {}, unsent: [] });
  }
  return history;
}
