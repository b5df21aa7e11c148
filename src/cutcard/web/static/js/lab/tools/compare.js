// The draft beside another variant: how it started, one that was kept, or a game of the house.

/** @import { Draft } from "../types.js" */
import { find, findAs, make, onPress } from "../../shared/dom.js";
import { load, store } from "../../shared/storage.js";
import { editor } from "../editor/editor.js";
import { Tool } from "./tool.js";

/**
 * @typedef {object} Variant
 * @property {number} number
 * @property {string} name Of its game.
 * @property {string} [title] What its designer calls it.
 * @property {Draft} draft
 *
 * @typedef {{ other_name?: string, other?: Draft, game?: string }} Other A draft, or a game's id.
 */

const NO_ROOM = "This browser's storage is full or blocked, so the variants are as they were.";

/** @returns {Variant[]} Read each time, since another tab may have changed them. */
const variants = () => load("lab:variants", []);

/** @param {Variant} variant */
const titleOf = ({ number, title }) => title?.trim() || `Variant ${number}`;

const choice = findAs(HTMLSelectElement, "#other");
const naming = findAs(HTMLInputElement, "#variant input");
const chosen = () => variants().find(({ number }) => choice.value === `variant:${number}`);
const tool = new Tool({
  panel: "comparing",
  route: "comparison",
  stamp: () => editor.game?.stamp,
  terms,
  body,
  tab: "compare",
});

/** @returns {Other} */
function terms() {
  const [variant, [kind, game]] = [chosen(), choice.value.split(":")];
  if (variant) return { other_name: titleOf(variant), other: variant.draft };
  const other_name = choice.selectedOptions[0]?.text;
  return kind === "game" ? { other_name, game } : { other_name, other: editor.drafts.start };
}

/** @param {Other} chosen */
async function body({ other_name, other, game = "" }) {
  other ??= await tool.panel.run(`games/${encodeURIComponent(game)}`);
  return other && { other_name, other };
}

function list() {
  const options = variants().map((each) =>
    make("option", { value: `variant:${each.number}` }, `${titleOf(each)}: ${each.name}`),
  );
  find("#variants").replaceChildren(...options);
  find("#variants").hidden = !options.length;
  choice.value = editor.drafts.typedIn("other");
  choice.value ||= "start";
  const variant = chosen();
  find("#variant").hidden = !variant;
  naming.placeholder = variant ? `Variant ${variant.number}` : "";
  if (naming.value !== variant?.title) naming.value = variant?.title ?? "";
}

/** @param {string} value */
function choose(value) {
  editor.drafts.type("other", value);
  list();
  tool.update();
}

/** @param {Variant[]} all */
function storeVariants(all) {
  const isKept = store("lab:variants", all);
  tool.panel.complain(isKept ? "" : NO_ROOM);
  return isKept;
}

onPress(find("#compare"), "#keep-variant", async () => {
  await editor.settled();
  if (editor.lag) return tool.panel.complain(editor.lag);
  const number = (variants().at(-1)?.number ?? 0) + 1;
  const { now: draft } = editor.drafts;
  const variant = { number, name: editor.game?.name ?? draft.name, draft };
  if (!storeVariants([...variants(), variant])) return;
  choose(`variant:${number}`);
  naming.focus();
});
naming.addEventListener("input", () => {
  const [number, title] = [chosen()?.number, naming.value];
  const named = variants().map((each) => (each.number === number ? { ...each, title } : each));
  if (!storeVariants(named)) return;
  list();
  tool.update({ isTyped: true });
});
onPress(find("#variant"), "button", () => {
  const variant = chosen();
  if (!variant || !confirm(`Delete ${titleOf(variant)}? That cannot be undone.`)) return;
  if (storeVariants(variants().filter(({ number }) => number !== variant.number))) choose("start");
  choice.focus();
});
onPress(find("#compare"), "#open-variant", async () => {
  const found = await body(terms());
  if (found) editor.begin(found.other);
});
onPress(tool.panel.element, "[data-solve]", () => tool.run("jobs/comparison"));
choice.addEventListener("change", () => choose(choice.value));
addEventListener("storage", ({ key }) => {
  if (!key?.endsWith("lab:variants")) return;
  list();
  tool.update();
});
editor.whenShown(list);
