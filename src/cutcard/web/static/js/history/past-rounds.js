/** @import { Table } from "../table/main.js" */
/** @import { PastRound } from "../types.js" */
import { find, findAll, findAs } from "../shared/dom.js";
import { bannerFor } from "../shared/format.js";
import { reloadIfRefused } from "../shared/forms.js";
import { rowOf } from "./row.js";

const PAGE_SIZE = 10;

/** @typedef {{ trail: string[], round: string }} Bookmark Kept in the browser's history. */

/** The player's past rounds, a page at a time. */
export class PastRounds {
  #table;
  #list = find("#past-rounds");
  #newer = findAs(HTMLButtonElement, "#newer-rounds");
  #older = findAs(HTMLButtonElement, "#older-rounds");
  /** @type {string[]} Where each page after the first began, down to the one in view. */
  #trail = [];
  #next = "";
  #isWatching = false;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#newer.addEventListener("click", () => this.#turnTo(this.#trail.slice(0, -1)));
    this.#older.addEventListener("click", () => this.#turnTo([...this.#trail, this.#next]));
    addEventListener("pageshow", () => this.#comeBack().catch(reloadIfRefused));
  }

  /** A player who comes back from a replay finds the list as they left it. */
  async refresh() {
    if (!this.#isWatching) await this.#load([]);
  }

  /** From a replay that was on a page of its own, or was cut short by a reload. */
  async #comeBack() {
    /** @type {Bookmark | null} */
    const bookmark = history.state;
    if (!bookmark?.trail) return;
    history.replaceState(null, "");
    this.#isWatching = true;
    try {
      this.#table.menu.open("history");
      await this.#load(bookmark.trail);
      this.#focusOn(bookmark.round);
    } finally {
      this.#isWatching = false;
    }
  }

  /** @param {string} id Its round may have left the first page, if more were played elsewhere. */
  #focusOn(id) {
    findAll(HTMLElement, `[data-round="${id}"]`, this.#list)[0]?.focus();
  }

  /** @param {string[]} trail */
  async #turnTo(trail) {
    await this.#load(trail);
    find("#past-title").focus();
  }

  /** @param {string[]} trail */
  async #load(trail) {
    const { api, idle, felt } = this.#table;
    const before = trail.length ? `&before=${trail.at(-1)}` : "";
    const route = `rounds?currency=${felt.money.code}&count=${PAGE_SIZE}${before}`;
    /** @type {{ rounds: PastRound[], next: string | null }} */
    const { rounds, next } = await idle.ask(() => api.get(route));
    [this.#trail, this.#next] = [trail, next ?? ""];
    this.#list.replaceChildren(...rounds.map((round) => this.#row(round)));
    find("#no-rounds").hidden = rounds.length > 0;
    find("#past-pages").hidden = !next && !trail.length;
    find("#past-page").textContent = `Page ${trail.length + 1}`;
    this.#newer.disabled = !trail.length;
    this.#older.disabled = !next;
  }

  /** @param {PastRound} round */
  #row(round) {
    const { felt, game, setup } = this.#table;
    const row = rowOf(round, felt.money);
    const replay = findAs(HTMLButtonElement, "button", row);
    // Other rules need a felt of their own. An operator in preview has the office's replays.
    const isOfThisTable = round.game === game.id && round.game_version === game.version;
    replay.disabled = !isOfThisTable && !setup.player;
    replay.dataset.round = round.id;
    replay.addEventListener("click", () => {
      if (this.#isWatching) return;
      history.replaceState({ trail: this.#trail, round: round.id }, "");
      if (isOfThisTable) void this.#replay(round);
      else location.assign(`/history/${round.id}`);
    });
    return row;
  }

  /** @param {PastRound} round */
  async #replay(round) {
    const { api, idle, menu, overlay } = this.#table;
    this.#isWatching = true;
    try {
      const recording = await idle.ask(() => api.round(round.id));
      menu.close();
      await overlay.show(recording, bannerFor(round.finished_at));
      menu.open("history");
      history.replaceState(null, "");
      this.#focusOn(round.id);
    } finally {
      this.#isWatching = false;
    }
  }
}
