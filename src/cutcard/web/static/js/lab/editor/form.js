// The form. The server draws it from the rule models; this only says what was done in it.

/** @import { Edit } from "../types.js" */
import { find, findAs, onPress } from "../../shared/dom.js";
import { morph } from "../widgets/morph.js";
import { editor } from "./editor.js";

const CONTROLS = "input, select, textarea";

const form = find("#form");
const library = findAs(HTMLDialogElement, "#library-dialog");
let bet = "";

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element)) return;
  const field = target.closest("[data-key]");
  if (!(field instanceof HTMLElement)) return;
  const values = [...field.querySelectorAll(CONTROLS)].map(valueOf);
  const isTyped = !target.matches("select, [type=checkbox]");
  editor.edit(editOf(field, values), { isTyped });
});
for (const place of [form, library]) {
  onPress(place, "button[data-do]", (button) => {
    library.close();
    editor.edit(editOf(button, button.value ? [button.value] : []));
  });
}
onPress(form, "[data-line]", (button) => {
  editor.look({ line: button.ariaExpanded === "true" ? null : Number(button.dataset.line) });
});
onPress(find("#bets"), "[data-bet]", ({ dataset }) =>
  editor.look({ bet: dataset.bet, line: null }),
);
find("#open-library").addEventListener("click", () => library.showModal());

editor.whenShown((reading, wasReplaced) => {
  const around = holdersOf(document.activeElement);
  for (const [id, html] of Object.entries(reading.html)) {
    if (html !== null) morph(find(`#${id}`), html, { overTyping: wasReplaced });
  }
  if (reading.bet !== bet) {
    bet = reading.bet;
    form.scrollTop = 0;
    find("#bets").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
  if (reading.added) {
    focusField(reading.added);
    // A new line's tests are below the box that takes the focus.
    const added = document.getElementById(reading.added);
    if (added?.matches(".line")) added.scrollIntoView({ block: "nearest" });
  }
  // What had the focus has been removed, so it goes to the nearest thing that held that.
  if (!form.contains(document.activeElement)) around.find((each) => each.isConnected)?.focus();
});

/**
 * @param {string} id Of a control, or of a group whose first control is meant.
 * @returns {boolean} Whether the form has it.
 */
export function focusField(id) {
  const field = document.getElementById(id) ?? document.getElementById(`${id}-test`);
  const control = field?.querySelector(`${CONTROLS}, summary`) ?? field;
  if (control instanceof HTMLElement) control.focus();
  if (control instanceof HTMLInputElement) control.select();
  return Boolean(control);
}

/**
 * @param {HTMLElement} field
 * @param {string[]} values
 * @returns {Edit}
 */
function editOf({ dataset }, values) {
  return { do: dataset.do ?? "", key: JSON.parse(dataset.key ?? "[]"), values };
}

/** @param {Element} control */
function valueOf(control) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    return String(control.checked);
  }
  return "value" in control ? String(control.value) : "";
}

/**
 * @param {Element | null} inner
 * @returns {HTMLElement[]} Those that can take the focus, from the inside out.
 */
function holdersOf(inner) {
  const holder = inner?.parentElement?.closest("[tabindex]");
  return holder instanceof HTMLElement && form.contains(holder)
    ? [holder, ...holdersOf(holder)]
    : [];
}
