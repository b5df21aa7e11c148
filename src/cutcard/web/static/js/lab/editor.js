// Keeps the draft, the form and the TOML in step. The server carries out each edit, one at a time,
// and the page is drawn again only once it has caught up with the last.

/** @import { Draft, Edit, Game, Sheet } from "./types.js" */
import { keep, recall } from "../table/storage.js";
import { Drafts } from "./drafts.js";
import { Refused, ask } from "./server.js";
import { clearTrouble, showTrouble } from "./trouble.js";

export const MAIN = "main";
export const MEND_FIRST =
  "The draft has a mistake, shown in place of its figures. Mend that first.";
const TYPING_PAUSE_MS = 120;
const RETRY_MS = 2000;

export class Editor {
  drafts = new Drafts();
  /** @type {Game | null} None while the draft has a mistake. */
  game = null;
  /** @type {Draft} The draft that `game` was read from. */
  draft = this.drafts.now;
  /** @type {{ bet: string, line: number | null }} */
  #view = { bet: recall("lab:bet", MAIN, "tab"), line: null };
  /** @type {Edit[]} */
  #edits = [];
  /** @type {((sheet: Sheet, wasReplaced: boolean) => void)[]} */
  #listeners = [];
  /** @type {Promise<void> | undefined} */
  #catchingUp;
  #isBehind = false;
  #wasReplaced = false;
  #timer = 0;

  get view() {
    return this.#view;
  }

  get bet() {
    return this.game?.bets.find((bet) => bet.id === this.#view.bet);
  }

  /** @param {(sheet: Sheet, wasReplaced: boolean) => void} listener */
  whenShown(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {Edit} edit
   * @param {{ isTyped?: boolean }} [options]
   */
  edit(edit, { isTyped = false } = {}) {
    const last = this.#edits.at(-1);
    if (last && placeOf(last) && placeOf(last) === placeOf(edit)) this.#edits.pop();
    this.#edits.push(edit);
    this.#refresh(isTyped ? TYPING_PAUSE_MS : 0);
  }

  /** @param {string} source */
  retype(source) {
    clearTrouble();
    this.drafts.change(source, "source");
    this.#refresh(TYPING_PAUSE_MS);
  }

  /** @param {Partial<Editor["view"]>} view */
  async look(view) {
    this.#view = { ...this.#view, ...view };
    this.#refresh(0);
    await this.settled();
  }

  /** @param {Draft} draft It opens on its first side bet, if it has one. */
  async begin(draft) {
    await this.#replace(() => this.drafts.begin(draft));
    await this.look({ bet: this.game?.bets[1]?.id ?? MAIN, line: null });
  }

  /** @param {-1 | 1} by */
  go(by) {
    return this.#replace(() => this.drafts.go(by));
  }

  /** Waits for whatever has been typed to reach the draft. */
  async settled() {
    clearTimeout(this.#timer);
    this.#catchingUp ??= this.#catchUp().finally(() => (this.#catchingUp = undefined));
    await this.#catchingUp;
  }

  /** @param {() => void} change */
  async #replace(change) {
    await this.settled();
    clearTrouble();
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

  async #catchUp() {
    while (this.#isBehind) {
      const edit = this.#edits.shift();
      this.#isBehind = this.#edits.length > 0;
      try {
        await this.#send(edit);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        showTrouble(error);
        if (error.isPassing) {
          if (edit) this.#edits.unshift(edit);
          return this.#refresh(RETRY_MS);
        }
        // The form goes back to what the draft says.
        if (edit) this.#isBehind = this.#wasReplaced = true;
      }
    }
  }

  /** @param {Edit} [edit] */
  async #send(edit) {
    const [draft, view] = [this.drafts.now, this.#view];
    /** @type {Sheet} */
    const sheet = await ask("editor", { draft, edit, ...view });
    clearTrouble({ onlyPassing: !edit });
    if (draft !== this.drafts.now) return;
    this.drafts.change(sheet.source, edit && placeOf(edit));
    if (view === this.#view) this.#view = { bet: sheet.bet, line: sheet.line };
    if (this.#isBehind) return;
    [this.game, this.draft] = [sheet.game, this.drafts.now];
    keep("lab:bet", sheet.bet, "tab");
    for (const listener of this.#listeners) listener(sheet, this.#wasReplaced);
    this.#wasReplaced = false;
  }
}

/** @param {Edit} edit */
function placeOf(edit) {
  return edit.do === "set" ? JSON.stringify(edit.key) : "";
}
