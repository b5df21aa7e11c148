/** @import { SeatedPlayer } from "../../types.js" */
/** @import { Figures } from "../events/verdict.js" */
import { find, setText } from "../../shared/dom.js";

/** What is on the rail at one seat of a shared table: who holds it, or a button to take it. */
export class Nameplate {
  /** @type {number | undefined} */
  player;
  #place;

  /** @param {HTMLElement} place The seat's spots, which the stylesheet marks with the plate. */
  constructor(place) {
    this.#place = place;
    this.seat = Number(place.dataset.seat);
    this.element = find(".nameplate", place);
    this.timer = find(".timer", place);
  }

  /**
   * @param {SeatedPlayer | undefined} holder
   * @param {{ isYours: boolean, isOpen: boolean }} seat
   */
  show(holder, { isYours, isOpen }) {
    const name = find("bdi", this.element);
    this.player = holder?.player;
    this.element.hidden = !holder;
    setText(name, holder?.name ?? "");
    name.title = holder?.name ?? "";
    find(".take-seat", this.#place).hidden = !isOpen || holder !== undefined;
    this.#place.classList.toggle("yours", isYours);
    this.#place.classList.toggle("vacant", !holder);
    this.#place.classList.toggle("leaving", holder?.leaving === true);
  }

  /**
   * @param {string} words
   * @param {Figures["outcome"]} [outcome]
   */
  showStatus(words, outcome) {
    const status = find(".standing", this.element);
    setText(status, words);
    if (outcome) status.dataset.outcome = outcome;
    else delete status.dataset.outcome;
  }

  /** @param {boolean} isAwaited */
  showAwaited(isAwaited) {
    this.#place.classList.toggle("awaited", isAwaited);
  }
}
