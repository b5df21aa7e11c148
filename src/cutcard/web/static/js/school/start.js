// The form that sets a test. A test starts on a fresh page, so no two ever share the felt.

/** @import { Sitting } from "./types.js" */
import { find, findAll, findAs, onPress, readSetup } from "../shared/dom.js";
import { load, store } from "../shared/storage.js";
import { game } from "../table/table.js";

const KEPT = "school:sitting";
const dialog = findAs(HTMLDialogElement, "#start");
const form = findAs(HTMLFormElement, "form", dialog);
const fields = findAll(HTMLInputElement, "input", form);
const [rounds, seed, name] = [field("rounds"), field("seed"), field("name")];
const pace = findAs(HTMLSelectElement, "[name=pace]", form);

/** The test that this tab has under way at this address, if any. */
export function keptSitting() {
  const kept = load(KEPT, /** @type {Sitting | null} */ (null), "tab");
  const isThis = kept?.address === location.search && kept.paper.version === game.version;
  return isThis ? kept : null;
}

/** @param {Sitting} sitting */
export function keep(sitting) {
  return store(KEPT, sitting, "tab");
}

/**
 * @param {Sitting | null} sitting The one under way.
 * @param {(sitting: Sitting) => void} start For a browser that can keep nothing for a fresh page.
 */
export function offerTests(sitting, start) {
  fill(new URLSearchParams(location.search));
  name.value = sitting?.paper.name ?? "";
  pace.value = sitting?.pace ?? pace.value;
  find("#carry-on").hidden = !sitting;
  find("#carry-on").addEventListener("click", () => dialog.close());
  onPress(document.body, "[data-new-test]", () => {
    seed.value = newSeed();
    dialog.showModal();
  });
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.matches("[name=drill]")) showDrill();
    if (target.matches("[name=game]")) location.search = addressOf(new FormData(form));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const begun = begin(new FormData(form));
    const isKept = keep(begun);
    history.replaceState(null, "", begun.address);
    if (isKept || sitting) return location.reload();
    dialog.close();
    start((sitting = begun));
  });
  if (!sitting) dialog.showModal();
}

/** @param {string} name */
function field(name) {
  return findAs(HTMLInputElement, `[name=${name}]`, form);
}

function newSeed() {
  return String(1000 + Math.floor(9000 * Math.random()));
}

/** @param {URLSearchParams} given */
function fill(given) {
  const ticks = fields.filter(({ type }) => ["radio", "checkbox"].includes(type));
  for (const tick of ticks.filter(({ name }) => given.has(name))) {
    if (given.has(tick.name, tick.value) || tick.type === "checkbox") {
      tick.checked = given.has(tick.name, tick.value);
    }
  }
  showDrill();
  seed.value = newSeed();
  for (const box of [rounds, seed, field("seconds")]) box.value = given.get(box.name) ?? box.value;
}

function showDrill() {
  const drill = String(new FormData(form).get("drill"));
  rounds.value = readSetup().usual_rounds[drill];
  for (const part of findAll(HTMLFieldSetElement, "[data-for]", form)) {
    part.hidden = part.disabled = part.dataset.for !== drill;
  }
}

/** @param {FormData} typed The address names the test, and not who takes it or how. */
function addressOf(typed) {
  const terms = [...typed].filter(([name]) => !["name", "pace"].includes(name));
  return `?${new URLSearchParams(terms.map(([name, value]) => [name, String(value).trim()]))}`;
}

/**
 * @param {FormData} typed
 * @returns {Sitting}
 */
function begin(typed) {
  const test = {
    drill: String(typed.get("drill")),
    seed: seed.value.trim(),
    rounds: rounds.valueAsNumber,
    seconds: Number(typed.get("seconds")),
    kinds: typed.getAll("kinds").map(String),
  };
  return {
    paper: { game: game.id, version: game.version, name: name.value, test, answers: [] },
    address: addressOf(typed),
    pace: String(typed.get("pace") ?? "instant"),
  };
}
