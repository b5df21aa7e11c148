/** @import { Table } from "./main.js" */
import { find } from "../shared/dom.js";

const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

/**
 * Tells a screen reader whose turn it is and what may be done, which others see on the buttons.
 *
 * @param {Pick<Table, "dock" | "felt" | "bus">} table
 */
export function setUpPrompts({ dock, felt, bus }) {
  bus.on("waiting", ({ legal }) => {
    const { inPlay } = felt.seats;
    const open = dock.buttons.filter(({ dataset }) => legal.includes(dataset.control ?? ""));
    const choices = EITHER.format(open.map((button) => find("span", button).textContent));
    const turn = inPlay
      ? `${felt.seats.nameOf(inPlay)} has ${felt.seats.hand(inPlay).total}, ` +
        `against ${felt.dealer.hand.total}. `
      : "";
    felt.commentary.say(`${turn}${choices}?`);
  });
}
