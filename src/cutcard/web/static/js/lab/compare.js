// The draft beside another variant: how it started, one that was kept, or a game of the house.

/** @import { Editor } from "./editor.js" */
/** @import { Tabs } from "./tabs.js" */
/** @import { Draft } from "./types.js" */
import { find, findAll, findAs, make } from "../dom.js";
import { keep, recall } from "../table/storage.js";
import { onPress } from "./clicks.js";
import { Errand } from "./errand.js";

/** @typedef {{ number: number, name: string, draft: Draft }} Variant */

const MOST_VARIANTS = 12;

/** @returns {Variant[]} */
const variants = () => recall("lab:variants", []);

/**
 * @param {Editor} editor
 * @param {Tabs} tools
 */
export function startComparing(editor, tools) {
  const choice = findAs(HTMLSelectElement, "#other");
  const errand = new Errand("comparing");
  let compared = "";

  /** @returns {Promise<Draft | undefined>} */
  async function other() {
    const [kind, id = ""] = choice.value.split(":");
    if (kind === "game") return errand.run(`games/${encodeURIComponent(id)}`);
    return variants().find(({ number }) => String(number) === id)?.draft ?? editor.drafts.start;
  }

  async function compare(route = "comparison") {
    const draft = await other();
    const answer = draft && (await errand.run(route, { draft: editor.draft, other: draft }));
    if (answer || errand.hasComplaint) errand.show(answer?.html ?? "");
    for (const heading of findAll(HTMLElement, "[data-other]", errand.element)) {
      heading.textContent = choice.selectedOptions[0]?.text.split(":")[0] ?? "";
    }
  }

  function catchUp() {
    const wanted = [editor.game?.version, choice.value, editor.drafts.start.source].join();
    if (!editor.game || tools.shown !== "compare" || wanted === compared) return;
    compared = wanted;
    compare();
  }

  function listVariants() {
    const options = variants().map(({ number, name }) =>
      make("option", { value: `variant:${number}` }, `Variant ${number}: ${name}`),
    );
    find("#variants").replaceChildren(...options);
    find("#variants").hidden = !options.length;
  }

  find("#keep-variant").addEventListener("click", async () => {
    await editor.settled();
    const number = (variants().at(-1)?.number ?? 0) + 1;
    const variant = { number, name: editor.game?.name ?? editor.draft.name, draft: editor.draft };
    keep("lab:variants", [...variants(), variant].slice(-MOST_VARIANTS));
    listVariants();
    choice.value = `variant:${number}`;
    catchUp();
  });
  find("#open-variant").addEventListener("click", async () => {
    const draft = await other();
    if (draft) editor.begin(draft);
  });
  onPress(errand.element, "[data-solve]", () => compare("jobs/comparison"));
  choice.addEventListener("change", catchUp);
  editor.whenShown(catchUp);
  tools.whenChanged(catchUp);
  listVariants();
}
