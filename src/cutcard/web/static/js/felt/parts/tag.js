/** @import { Verdict } from "../events/verdict.js" */
import { make, setText } from "../../shared/dom.js";

/** Generous widths, in ems, of a character and of the padding round a part of the tag. */
const CHARACTER = 0.54;
const PADDING = 0.8;

/** The label on a hand: its total, its multiplier and its result, as fully as there is room for. */
export class Tag {
  /** Its seat, while the hand is away from it. */
  seat = "";
  /** In full, and at its shortest. */
  total = { long: "", short: "" };
  times = "";
  /** @type {Verdict | undefined} */
  verdict;
  #roomEm = Infinity;
  #parts = ["seat", "total", "times", "figure"].map((className) => make("span", { className }));
  element = make("div", { className: "tag" }, ...this.#parts);

  /** @param {number} [roomEm] Unless told, as before. */
  draw(roomEm = this.#roomEm) {
    this.#roomEm = roomEm;
    const { long, short } = this.total;
    const { figure = "", brief = "", sign = "" } = this.verdict ?? {};
    const wordings = [
      [this.seat, long, this.times, figure],
      ["", long, this.times, figure],
      ["", short, this.times, figure],
      ["", short, this.times, brief],
      ["", short, "", brief],
      ["", short, "", sign],
    ];
    const texts = wordings.find((each) => widthOf(each) <= roomEm) ?? ["", short, "", ""];
    for (const [index, part] of this.#parts.entries()) setText(part, texts[index] ?? "");
  }
}

/** @param {string[]} texts */
function widthOf(texts) {
  return texts.reduce((sum, text) => sum + (text ? text.length * CHARACTER + PADDING : 0), 0);
}
