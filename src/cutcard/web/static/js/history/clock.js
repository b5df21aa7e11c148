/** @import { Table } from "../table/main.js" */
/** @import { SittingSoFar } from "../types.js" */
import { Refusal } from "../api/api.js";
import { find, findAll } from "../shared/dom.js";
import { duration, outcomeOf, signed } from "../shared/format.js";

const TICK_MS = 5000;

/** The time played and the net result, as the house counts them across tabs and tables. */
export class Clock extends EventTarget {
  /** @type {SittingSoFar | undefined} */
  sitting;
  /** By this browser's clock, which need not agree with the server's. */
  startedAt = Infinity;
  #endsAt = Infinity;
  #isAsking = false;
  #table;

  /** @param {Table} table */
  constructor(table) {
    super();
    this.#table = table;
    table.bus.on("resumed", () => this.refresh());
    table.bus.on("shown", () => this.refresh());
    table.bus.on("dealt", () => this.startedAt === Infinity && this.refresh());
    setInterval(() => (Date.now() > this.#endsAt ? this.refresh() : this.#draw()), TICK_MS);
  }

  async refresh() {
    if (this.#isAsking) return;
    const { api, idle, felt } = this.#table;
    this.#isAsking = true;
    try {
      /** @type {SittingSoFar} */
      const sitting = await idle.ask(() => api.get(`sitting?currency=${felt.money.code}`));
      this.sitting = sitting;
      this.startedAt = sitting.seconds === null ? Infinity : Date.now() - sitting.seconds * 1000;
      this.#endsAt = Date.now() + (sitting.ends_in_s ?? Infinity) * 1000;
      this.#draw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // The table's own next request deals with it.
    } finally {
      this.#isAsking = false;
    }
  }

  #draw() {
    if (!this.sitting) return;
    const { net, rounds } = this.sitting;
    const time = duration(Math.max(Math.floor((Date.now() - this.startedAt) / 60_000), 0));
    const result = signed(this.#table.felt.money, net);
    const figures = { time, net: result, rounds: rounds.toLocaleString("en") };
    for (const [name, text] of Object.entries(figures)) {
      const places = findAll(HTMLElement, `#sitting-${name}, [data-sitting="${name}"]`);
      for (const place of places) place.textContent = text;
    }
    const button = find("#sitting");
    for (const each of [button, ...findAll(HTMLElement, "[data-sitting=net]")]) {
      each.dataset.outcome = outcomeOf(net);
    }
    button.ariaLabel = `${time} ${result}: time played and net result. Open history`;
    button.hidden = false;
    this.dispatchEvent(new Event("tick"));
  }
}
