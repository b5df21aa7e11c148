/** @import { Table } from "../table/main.js" */
/** @import { PastRound } from "../types.js" */
import { Refusal } from "../api/api.js";
import { copyOf, find, findAs } from "../shared/dom.js";
import { moment, outcomeOf, signed } from "../shared/format.js";
import { witnessOf } from "./seeds.js";
import { verdictOf } from "./verdict.js";
import { verify } from "./verifier.js";

const PAGE_SIZE = 5;
const MARKS = { pass: "Fair", unknown: "Cards match", fail: "Failed" };

/** The player's finished rounds. Opening one checks it. */
export class RoundChecks {
  #table;
  #retire;
  #list = find("#checked-rounds");
  #more = find("#more-to-check");
  #next = "";

  /**
   * @param {Table} table
   * @param {(roundId: string) => Promise<void>} retire
   */
  constructor(table, retire) {
    this.#table = table;
    this.#retire = retire;
    this.#more.addEventListener("click", async () => {
      const before = this.#next;
      const rows = await this.#load(`&before=${before}`);
      if (this.#list.lastElementChild?.id !== `check-${before}`) return; // A second click.
      this.#list.append(...rows);
      rows[0]?.querySelector("summary")?.focus();
    });
  }

  async refresh() {
    this.#list.replaceChildren(...(await this.#load("")));
    find("#nothing-to-check").hidden = this.#list.hasChildNodes();
  }

  /** @param {string} query */
  async #load(query) {
    const { api, idle, felt } = this.#table;
    const route = `rounds?currency=${felt.money.code}&count=${PAGE_SIZE}${query}`;
    /** @type {{ rounds: PastRound[], next: string | null }} */
    const { rounds, next } = await idle.ask(() => api.get(route));
    this.#next = next ?? "";
    this.#more.hidden = !next;
    return rounds.map((round) => this.#row(round));
  }

  /** @param {PastRound} round */
  #row(round) {
    const [row, net] = [copyOf("#round-to-check"), round.returned - round.staked];
    row.id = `check-${round.id}`;
    find(".check-game", row).textContent = round.game_name;
    find(".check-when", row).textContent = moment(round.finished_at);
    const result = find(".check-net", row);
    result.textContent = round.voided ? "Void" : signed(this.#table.felt.money, net);
    result.dataset.outcome = outcomeOf(net);
    const details = findAs(HTMLDetailsElement, "details", row);
    details.addEventListener("toggle", () => details.open && this.#check(round.id, row));
    return row;
  }

  /**
   * @param {string} id
   * @param {HTMLElement} row
   */
  async #check(id, row) {
    const { api, setup } = this.#table;
    const [route, mark] = [`rounds/${id}/proof`, find(".check-mark", row)];
    /** @type {HTMLElement} */
    let found;
    try {
      const proof = await api.get(route);
      const verified = verify({ ...proof, id }, witnessOf(proof));
      const { element, outcome } = verdictOf(proof, verified, `${setup.api}/${route}`);
      [found, mark.dataset.check, mark.textContent] = [element, outcome, MARKS[outcome]];
    } catch (error) {
      const isInUse = error instanceof Refusal && error.code === "seed-in-use";
      found = isInUse ? this.#offerToRetire(id, row) : copyOf("#cannot-check");
      if (!isInUse) console.error(error);
    }
    find(".check-found", row).replaceChildren(found);
    row.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} id
   * @param {HTMLElement} row
   */
  #offerToRetire(id, row) {
    const offer = copyOf("#still-in-use");
    find("button", offer).addEventListener("click", async () => {
      try {
        await this.#retire(id);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const isOpen = error.code === "round-open";
        const advice = isOpen ? "A round is open on that shoe. Finish it first." : error.message;
        find("[role=alert]", offer).textContent = advice;
        return;
      }
      find("summary", row).focus();
      await this.#check(id, row);
    });
    return offer;
  }
}
