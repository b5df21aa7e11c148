// Keeps the draft, the form and the TOML in step. The server carries out each edit, one at a time,
// and the page is drawn again only once it has caught up with the last. An edit names the stamp of
// the draft that the form showed, and the server refuses one whose draft has moved on.

/** @import { Saved } from "../drafts/saved.js" */
/** @import { Draft, Edit, Reading } from "../types.js" */
import { asRefusal } from "../../shared/request.js";
import { load, store } from "../../shared/storage.js";
import { ask } from "../api.js";
import { Drafts } from "../drafts/drafts.js";
import { clearError, showError } from "../widgets/error-banner.js";

export const MAIN = "main";
const MEND_FIRST = "The draft has a mistake, shown in place of its figures. Mend that first.";
const NOT_CAUGHT_UP = "Your last change is waiting for the server. Try again once that answers.";
const TYPING_PAUSE_MS = 120;
const RETRY_MS = 2000;
const PATIENCE_MS = 1500;
/** An edit refused so may succeed once the page is loaded again. */
const SIGNED_OUT = ["not-signed-in", "bad-csrf-token"];
/** After these, what the form shows in some place may no longer be what the draft has there. */
const SHIFTING = ["remove", "move", "rename"];

class Editor {
  drafts = new Drafts();
  /** @type {Draft} The draft that the page shows. */
  draft = this.drafts.now;
  /** @type {Reading | undefined} */
  #reading;
  /** Of the latest draft that has everything where the form shows it. */
  #stamp = "";
  /** @type {{ bet: string, line: number | null }} */
  #view = { bet: load("lab:bet", MAIN, "tab"), line: null };
  /** @type {((reading: Reading, wasReplaced: boolean) => void)[]} */
  #drawers = [];
  /** @type {(() => void)[]} */
  #markers = [];
  /** @type {Promise<void> | undefined} */
  #catchingUp;
  #isBehind = false;
  #isStalled = false;
  #wasReplaced = false;
  #timer = 0;

  /** None while the draft has a mistake, or a change to it is kept waiting. */
  get game() {
    return this.#isStalled && this.#hasMoved ? null : (this.#reading?.game ?? null);
  }

  get betId() {
    return this.#reading?.bet ?? this.#view.bet;
  }

  get bet() {
    return this.game?.bets.find((bet) => bet.id === this.betId);
  }

  get fileName() {
    return this.#reading?.file_name ?? this.draft.name;
  }

  /** Why the draft's text is not all that the page shows, if it is not. */
  get lag() {
    return this.drafts.unsent.length || this.#wasReplaced ? NOT_CAUGHT_UP : "";
  }

  /** Why nothing can be worked out from the draft, if nothing can. */
  get obstacle() {
    if (this.game) return "";
    return this.#hasMoved ? NOT_CAUGHT_UP : MEND_FIRST;
  }

  get #hasMoved() {
    return this.drafts.unsent.length > 0 || this.draft !== this.drafts.now;
  }

  /** @param {(reading: Reading, wasReplaced: boolean) => void} listener */
  whenShown(listener) {
    this.#drawers.push(listener);
  }

  /** @param {() => void} listener Called after those, and also when the server is slow to answer. */
  whenChanged(listener) {
    this.#markers.push(listener);
  }

  /**
   * @param {Edit} edit
   * @param {{ isTyped?: boolean }} [options]
   */
  edit(edit, { isTyped = false } = {}) {
    const { unsent } = this.drafts;
    const [made, last] = [{ ...edit, stamp: this.#stamp }, unsent.at(-1)];
    if (JSON.stringify(made) === JSON.stringify(last)) return; // A second press.
    if (last?.stamp === made.stamp && placeOf(last) && placeOf(last) === placeOf(made))
      unsent.pop();
    unsent.push(made);
    if (!this.#isStalled) clearError();
    this.drafts.save();
    this.#refresh(isTyped ? TYPING_PAUSE_MS : 0);
  }

  /** @param {string} source */
  retype(source) {
    clearError();
    this.drafts.change(source, "source");
    this.#refresh(TYPING_PAUSE_MS);
  }

  /** @param {{ bet?: string, line?: number | null }} view */
  async look(view) {
    this.#view = { ...this.#view, ...view };
    this.#refresh(0);
    await this.settled();
  }

  /** @param {Draft} draft */
  begin(draft) {
    return this.#open(() => this.drafts.begin(draft));
  }

  /** @param {Saved} saved */
  resume(saved) {
    return this.#open(() => this.drafts.resume(saved));
  }

  /** @param {-1 | 1} by */
  go(by) {
    return this.#replace(() => this.drafts.go(by));
  }

  /** Waits for whatever has been typed to reach the draft, or to fail to. */
  async settled() {
    clearTimeout(this.#timer);
    this.#catchingUp ??= this.#catchUp().finally(() => (this.#catchingUp = undefined));
    await this.#catchingUp;
  }

  /** @param {() => void} change A draft opens on its first side bet, if it has one. */
  async #open(change) {
    await this.#replace(change);
    await this.look({ bet: this.game?.bets[1]?.id ?? MAIN, line: null });
  }

  /** @param {() => void} change */
  async #replace(change) {
    await this.settled();
    if (this.drafts.unsent.length) return showError({ message: NOT_CAUGHT_UP, isPassing: true });
    clearError();
    change();
    this.#wasReplaced = true;
    await this.look({});
  }

  /** @param {number} delayMs */
  #refresh(delayMs) {
    this.#isBehind = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settled(), delayMs);
  }

  /** @param {boolean} isStalled */
  #mark(isStalled) {
    this.#isStalled = isStalled;
    for (const listener of this.#markers) listener();
  }

  async #catchUp() {
    while (this.#isBehind) {
      const [edit, ...others] = this.drafts.unsent;
      this.#isBehind = others.length > 0;
      const slow = setTimeout(() => this.#mark(true), PATIENCE_MS);
      try {
        await this.#send(edit);
      } catch (error) {
        const refusal = asRefusal(error);
        showError(refusal);
        if (refusal.isPassing) this.#refresh(RETRY_MS);
        if (refusal.isPassing || SIGNED_OUT.includes(refusal.code) || !edit)
          return this.#mark(true);
        this.#drop(edit);
        this.#isBehind = this.#wasReplaced = true; // The form goes back to what the draft says.
      } finally {
        clearTimeout(slow);
      }
    }
  }

  /** @param {Edit} [edit] */
  async #send(edit) {
    const [{ now: draft, start }, view] = [this.drafts, this.#view];
    /** @type {Reading} */
    const reading = await ask("editor", { draft, start: start.source, edit, ...view });
    clearError({ onlyPassing: true });
    if (draft !== this.drafts.now) return;
    if (edit) this.#drop(edit);
    if (edit && !SHIFTING.includes(edit.do)) {
      for (const next of this.drafts.unsent)
        if (next.stamp === edit.stamp) next.stamp = reading.stamp;
      if (this.#stamp === edit.stamp) this.#stamp = reading.stamp;
    }
    this.drafts.change(reading.source, edit && placeOf(edit));
    this.drafts.describe(reading.title, reading.bet_ids);
    if (view === this.#view) this.#view = { bet: reading.bet, line: reading.line };
    if (this.#isBehind) return;
    [this.#reading, this.#stamp, this.draft] = [reading, reading.stamp, this.drafts.now];
    store("lab:bet", reading.bet, "tab");
    for (const listener of this.#drawers) listener(reading, this.#wasReplaced);
    this.#wasReplaced = false;
    this.#mark(false);
  }

  /** @param {Edit} edit */
  #drop(edit) {
    this.drafts.unsent = this.drafts.unsent.filter((each) => each !== edit);
  }
}

export const editor = new Editor();

/** @param {Edit} edit */
function placeOf(edit) {
  return edit.do === "set" ? JSON.stringify(edit.key) : "";
}
