/** @import { Table } from "../table/main.js" */
/** @import { ShoeChange } from "./shoe-change.js" */
import { find, findAs } from "../shared/dom.js";
import { clearMessages, onSubmit, report } from "../shared/forms.js";
import { RoundChecks } from "./round-checks.js";
import { chooseSeed, ownSeed } from "./seeds.js";

/**
 * @typedef {{ commitment: string, client_seed: string, last_round: string }} ShoeInUse
 * @typedef {{ shoe: ShoeInUse | null, next_commitment: string }} TableSeeds
 */

const WAITING = "Your seed will start a new shoe once this round is over.";

/** The commitments, the player's own seed, and their rounds to check. */
export class Panel {
  #table;
  #change;
  #checks;
  #form = findAs(HTMLFormElement, "#seed-form");
  #input = findAs(HTMLInputElement, "#own-seed");

  /**
   * @param {Table} table
   * @param {ShoeChange} change
   */
  constructor(table, change) {
    this.#table = table;
    this.#change = change;
    this.#checks = new RoundChecks(table, async (roundId) => {
      await change.retire(roundId);
      await this.#showSeeds();
    });
    this.#input.value = ownSeed();
    onSubmit(this.#form, ({ seed }) => this.#setSeed(seed ?? ""));
    find("#seed-form button").removeAttribute("disabled");
  }

  async refresh() {
    clearMessages(this.#form);
    if (this.#change.isWaiting) report(this.#form, WAITING);
    await Promise.all([this.#showSeeds(), this.#checks.refresh()]);
  }

  /** @param {string} typed */
  async #setSeed(typed) {
    // What cannot be seen, or cannot be sent, is no part of a seed that a person could type again.
    const text = typed.replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim();
    const { shoe, next_commitment } = await this.#showSeeds();
    chooseSeed(next_commitment, (this.#input.value = text));
    if (shoe) await this.#change.ask(shoe.last_round);
    await this.#showSeeds();
    const next = `The next round starts a new shoe with ${text ? "your" : "a random"} seed.`;
    report(this.#form, this.#change.isWaiting ? WAITING : next);
  }

  async #showSeeds() {
    const { api, idle, game, setup } = this.#table;
    const query = new URLSearchParams({ game: game.id, currency: setup.currency.code });
    /** @type {TableSeeds} */
    const seeds = await idle.ask(() => api.get(`seeds?${query}`));
    find("#next-commitment").textContent = seeds.next_commitment;
    find("#shoe-in-use").hidden = !seeds.shoe;
    find("#shoe-commitment").textContent = seeds.shoe?.commitment ?? "";
    find("#shoe-client-seed").textContent = seeds.shoe?.client_seed || "None";
    return seeds;
  }
}
