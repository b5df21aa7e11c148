/** @import { Table } from "../table/main.js" */
/** @import { PastRound } from "../types.js" */
import { find, findAs } from "../dom.js";
import { bannerFor } from "./figures.js";
import { rowOf } from "./row.js";

const PAGE_SIZE = 10;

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
  }

  /** A player who comes back from a replay finds the list as they left it. */
  async refresh() {
    if (!this.#isWatching) await this.#load([]);
  }

  /** @param {string[]} trail */
  async #turnTo(trail) {
    await this.#load(trail);
    find("#past-title").focus();
  }

  /** @param {string[]} trail */
  async #load(trail) {
    const { api, lull, felt } = this.#table;
    const before = trail.length ? `&before=${trail.at(-1)}` : "";
    const route = `rounds?currency=${felt.money.code}&count=${PAGE_SIZE}${before}`;
    /** @type {{ rounds: PastRound[], next: string | null }} */
    const { rounds, next } = await lull.ask(() => api.get(route));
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
    replay.addEventListener("click", () =>
      isOfThisTable ? this.#replay(round, replay) : location.assign(`/history/${round.id}`),
    );
    return row;
  }

  /**
   * @param {PastRound} round
   * @param {HTMLElement} button
   */
  async #replay(round, button) {
    const { api, lull, menu, theatre } = this.#table;
    if (this.#isWatching) return;
    this.#isWatching = true;
    try {
      const recording = await lull.ask(() => api.round(round.id));
      menu.close();
      await theatre.show(recording, bannerFor(round.finished_at));
      menu.open("history");
      button.focus();
    } finally {
      this.#isWatching = false;
    }
  }
}
