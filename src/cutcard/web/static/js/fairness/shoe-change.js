/** @import { Table } from "../table/main.js" */
/** @import { Round } from "../types.js" */
import { Refusal } from "../api/api.js";
import { tellOtherTabs } from "../shared/other-tabs.js";
import { load, store } from "../shared/storage.js";
import { holdDealUntil } from "./seeds.js";

/** Retires shoes. This table's waits for an open round to end, through a reload if need be. */
export class ShoeChange {
  #table;
  #wish;

  /** @param {Table} table */
  constructor(table) {
    const { setup, game, bus } = (this.#table = table);
    this.#wish = `retire:${setup.player}:${setup.currency.code}:${game.id}`;
    bus.on("shown", () => this.#grantWish());
    bus.on("resumed", () => this.#grantWish());
  }

  get isWaiting() {
    return load(this.#wish, "") !== "";
  }

  /** @param {string} roundId Any round of this table's shoe. */
  async ask(roundId) {
    store(this.#wish, roundId);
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

  async #grantWish(roundId = load(this.#wish, "")) {
    if (!roundId) return;
    try {
      await this.retire(roundId);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "round-open") return;
    }
    store(this.#wish, null);
  }
}
