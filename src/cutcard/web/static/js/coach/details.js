/** @import { Money } from "../shared/money.js" */
/** @import { Game } from "../types.js" */
/** @import { Outlook } from "./coach.js" */
/** @import { BetValue, Choice, Decision, Verdict } from "./notes.js" */
import { find, findAs, make } from "../shared/dom.js";
import { costing, edge, label, percent, perUnit, withSign } from "./notes.js";

/** The dialog that has everything the strip has no room for. */
export class Details {
  #game;
  #money;

  /**
   * @param {Game} game
   * @param {Money} money
   */
  constructor(game, money) {
    this.#game = game;
    this.#money = money;
  }

  /** @param {{ reset: () => void, switchOff: () => void }} presses */
  listen({ reset, switchOff }) {
    const dialog = findAs(HTMLDialogElement, "#coach-details");
    find("#open-coach").addEventListener("click", () => dialog.showModal());
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    find("#coach-reset").addEventListener("click", reset);
    find("#coach-off").addEventListener("click", () => {
      dialog.close();
      switchOff();
      find("#open-menu").focus(); // The button that opened this has gone.
    });
  }

  /** @param {Outlook} outlook */
  show({ coaching, score }) {
    const sections = coaching?.decision ? [this.#decision(coaching.decision)] : [];
    if (coaching?.bets.length) sections.push(this.#bets(coaching.bets, coaching.cards_seen));
    find("#coach-now").replaceChildren(...sections);

    const { decisions, right, cost, mistakes } = score.tally;
    find("#coach-share").textContent = score.accuracy ?? "–";
    find("#coach-count").textContent = `${right} of ${decisions}`;
    find("#coach-cost").textContent = this.#money.figure(cost);
    find("#coach-mistakes").replaceChildren(...mistakes.map((each) => this.#mistake(each)));
  }

  /** @param {Decision} decision */
  #decision({ seat, situation, stake, best, choices, ordinary, why, note }) {
    const rows = choices.map((choice) => this.#choice(choice, stake));
    const headings = ["Action", "Per unit", `On ${this.#money.figure(stake)}`, "Costs"];
    const usual = `Ordinary strategy says ${label(ordinary)}, but here ${label(best)} is best.`;
    return make(
      "section",
      {},
      make("h3", {}, `Seat ${seat}: ${situation}`),
      ...(why ? [make("p", { className: "coach-why" }, `${usual} ${why}`)] : []),
      table(headings, rows),
      ...(note ? [make("p", {}, note)] : []),
    );
  }

  /**
   * @param {Choice} choice
   * @param {number} stake
   */
  #choice({ action, ev, cost, is_best }, stake) {
    const figure = (/** @type {number} */ amount) => this.#money.figure(amount);
    const worth = withSign(ev, figure(Math.round(Math.abs(ev) * stake)));
    const cells = [perUnit(ev), worth, is_best ? "Best" : costing(cost, figure)];
    return row(label(action), cells, is_best);
  }

  /**
   * @param {BetValue[]} bets
   * @param {number} seen
   */
  #bets(bets, seen) {
    /** @type {Map<string, { value: BetValue, seats: number[] }>} */
    const alike = new Map();
    for (const value of bets) {
      const key = JSON.stringify({ ...value, seat: null });
      alike.set(key, { value, seats: [...(alike.get(key)?.seats ?? []), value.seat] });
    }
    const lines = [...alike.values()].map(({ value, seats }) => {
      const name = this.#game.side_bets[value.bet]?.name ?? value.bet;
      return { ...value, name: `${name}, seat${seats.length > 1 ? "s" : ""} ${seats.join(", ")}` };
    });
    const rows = lines.map(({ name, ev, wins }) =>
      row(name, [wins === null ? "–" : percent(wins), ev === null ? "–" : edge(ev)], (ev ?? 0) > 0),
    );
    return make(
      "section",
      {},
      make("h3", {}, "On offer now"),
      table(["Bet", "Wins", "Value"], rows),
      ...lines.flatMap(({ name, note }) => (note ? [make("p", {}, `${name}: ${note}`)] : [])),
      make("p", {}, `Worked out from the ${seen} cards you have seen since the shuffle.`),
    );
  }

  /** @param {Verdict} verdict */
  #mistake({ situation, chosen, best, cost }) {
    const what = make("small", {}, `You chose ${label(chosen)}; ${label(best)} was best.`);
    const price = costing(cost, (amount) => this.#money.figure(amount));
    return make("li", {}, make("span", {}, situation, " ", what), " ", make("b", {}, price));
  }
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function table(headings, rows) {
  const head = make("tr", {}, ...headings.map((each) => make("th", { scope: "col" }, each)));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
}

/**
 * @param {string} name
 * @param {string[]} cells
 * @param {boolean} isGood
 */
function row(name, cells, isGood) {
  const figures = cells.map((each) => make("td", {}, each));
  const className = isGood ? "good" : "";
  return make("tr", { className }, make("th", { scope: "row" }, name), ...figures);
}
