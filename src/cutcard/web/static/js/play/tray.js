// The chips to pick from: the table's sizes, and the player's Golden Chips.

/** @import { Grant } from "../types.js" */
import { chipFace, GOLDEN } from "../art/chip.js";
import { findAll, findAs, make } from "../shared/dom.js";
import { game, money } from "../table/table.js";

/** More would squeeze the tray on a phone. The rest come up as these are used. */
const MOST_GOLDEN_VALUES = 3;

const element = findAs(HTMLFieldSetElement, "#tray");
/** @type {HTMLInputElement | undefined} The cash chip that was picked last. */
let cash;
/** @type {{ input: HTMLInputElement, grant: Grant }[]} */
let golden = [];
/** @type {Grant[]} */
let laid = [];

for (const [tone, chip] of game.limits.chips.entries()) {
  const input = add(`${money.figure(chip)} chip`, chipFace(money.denomination(chip), tone));
  input.value = String(chip);
  input.addEventListener("change", () => (cash = input));
  if (tone <= 1) cash = input;
}
pickCash();

export function cashChip() {
  return Number(cash?.value);
}

export function goldenChip() {
  return golden.find(({ input }) => input.checked)?.grant;
}

/** @returns {string} The name of the chip that is now picked. */
export function pickNext() {
  const inputs = findAll(HTMLInputElement, "input:enabled", element);
  const next = inputs[(inputs.findIndex((input) => input.checked) + 1) % inputs.length];
  next?.click();
  return next?.ariaLabel ?? "";
}

export function pickCash() {
  if (cash) cash.checked = true;
}

/**
 * @param {Grant[]} grants Of those with one value, the first is staked first.
 * @param {{ takesCash: boolean, takesGolden: boolean }} table
 */
export function show(grants, { takesCash, takesGolden }) {
  if (grants !== laid) layGoldenChips((laid = grants));
  for (const { input } of golden) input.disabled = !takesGolden;
  if (!takesGolden || !goldenChip()) pickCash();
  element.disabled = !takesCash;
}

/** @param {Grant[]} grants */
function layGoldenChips(grants) {
  for (const { input } of golden) input.parentElement?.remove();
  const firsts = grants.filter((each) => each === grants.find((a) => a.value === each.value));
  golden = firsts.slice(0, MOST_GOLDEN_VALUES).map((grant) => {
    const alike = grants.filter(({ value }) => value === grant.value);
    const count = alike.reduce((sum, each) => sum + each.count, 0);
    const input = add(
      `${money.figure(grant.value)} Golden Chip, ${count} left`,
      chipFace(money.denomination(grant.value), GOLDEN),
      make("span", { className: "count", ariaHidden: "true" }, String(count)),
    );
    return { input, grant };
  });
}

/**
 * @param {string} name
 * @param {...Element} face
 */
function add(name, ...face) {
  const input = make("input", { type: "radio", name: "chip", ariaLabel: name, title: name });
  element.append(make("label", {}, input, ...face));
  return input;
}
