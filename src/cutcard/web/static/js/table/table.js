// The page's one table: its game and its live felt.

/** @import { Setup } from "../types.js" */
import { Felt } from "../felt/felt.js";
import { find, readSetup } from "../shared/dom.js";

/** @type {Setup} */
export const setup = readSetup();
export const felt = new Felt(find("#felt"), setup);
export const { game } = setup;
export const { money } = felt;
export const currency = setup.currency.code;

document.body.style.setProperty("--felt", setup.felt);
felt.showShoe(setup.shoe);
