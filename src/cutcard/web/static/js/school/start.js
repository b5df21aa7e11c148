// The form that sets a test. A test starts on a fresh page, so no two ever share the felt.

/** @import { Sitting } from "./types.js" */
import { find, findAll, findAs, onPress, readSetup } from "../shared/dom.js";
import { game } from "../table/table.js";

const dialog = findAs(HTMLDialogElement, "#start");
const form = findAs(HTMLFormElement, "form", dialog);
const fields = findAll(HTMLInputElement, "input", form);
const [rounds, seed, name] = [field("rounds"), field("seed"), field("name")];
const games = findAs(HTMLSelectElement, "[name=game]", form);
const pace = findAs(HTMLSelectElement, "[name=pace]", form);

/**
 * The test under way. It lives in the tab's history, so Back and a reload both find it.
 *
 * @returns {Sitting | null}
 */
export function keptSitting() {
  return history.state?.paper.version === game.version ? history.state : null;
}

/**
 * @param {Sitting} sitting
 * @param {string} [address]
 */
export function keep(sitting, address) {
  history.replaceState(sitting, "", address);
}

/** @param {Sitting | null} sitting */
export function offerTests(sitting) {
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
    if (target !== games) return;
    location.search = addressOf(new FormData(form));
    games.value = game.id; // For whoever comes back to this page.
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keep(begin(new FormData(form)), addressOf(new FormData(form)));
    location.reload();
  });
  dialog.addEventListener("close", () => sitting || dialog.showModal());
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
  for (const box of [rounds, seed, field("seconds")])
    box.value = given.get(box.name)?.slice(0, seed.maxLength) ?? box.value;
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
    pace: String(typed.get("pace") ?? "instant"),
  };
}
