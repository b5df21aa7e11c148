/** @import { Table } from "../table/main.js" */
/** @import { Round } from "../types.js" */
import { Refusal } from "../table/api.js";
import { holdDealUntil } from "../table/seeds.js";
import { keep, recall } from "../table/storage.js";
import { tellOtherTabs } from "../table/tabs.js";

/** Retires shoes. This table's waits for an open round to end, through a reload if need be. */
export class ShoeChange {
  #table;
  #wish;

  /** @param {Table} table */
  constructor(table) {
    const { setup, game, news } = (this.#table = table);
    this.#wish = `retire:${setup.player}:${setup.currency.code}:${game.id}`;
    news.on("shown", () => this.#grantWish());
    news.on("resumed", () => this.#grantWish());
  }

  get isWaiting() {
    return recall(this.#wish, "") !== "";
  }

  /** @param {string} roundId Any round of this table's shoe. */
  async ask(roundId) {
    keep(this.#wish, roundId);
    await this.#grantWish(roundId);
  }

  /**
   * @param {string} roundId
   * @throws {Refusal} If a round is open on its shoe.
   */
  async retire(roundId) {
    const { api, game, felt } = this.#table;
    const retiring = api.send("POST", `rounds/${roundId}/retire-shoe`);
    holdDealUntil(retiring);
    /** @type {Round} */
    const round = await retiring;
    if (round.game === game.id) felt.shoe.show({ ...round.shoe, cards_dealt: 0 });
    tellOtherTabs();
  }

  async #grantWish(roundId = recall(this.#wish, "")) {
    if (!roundId) return;
    try {
      await this.retire(roundId);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "round-open") return;
    }
    keep(this.#wish, null);
  }
}
