import { Refusal } from "../api/api.js";
import { find, findAll } from "./dom.js";

/**
 * Sends a form once at a time, and writes a refusal under the field that it is about.
 *
 * @param {HTMLFormElement} form
 * @param {(typed: Record<string, string>) => Promise<unknown>} send
 */
export function onSubmit(form, send) {
  // A double click or a held key is one press. A refusal can come between its parts, and the next
  // would be sent against a state that the player has not had time to see.
  form.addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
  form.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && ignore(event),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    void attend(form, () => send(Object.fromEntries(typed)));
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Promise<unknown>} work
 */
export async function attend(form, work) {
  if (form.classList.contains("sending")) return;
  form.classList.add("sending");
  clearMessages(form);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) {
      report(form, "Something went wrong. Try again.", "loss");
      throw error;
    }
    if (error.code === "not-signed-in") location.reload();
    else showRefusal(form, error);
  } finally {
    form.classList.remove("sending");
  }
}

/**
 * A change that is refused for being out of date leaves the present state on the page.
 *
 * @template Answer
 * @param {Promise<Answer>} change
 * @param {(refusal: Refusal) => Promise<unknown>} refresh
 */
export async function orRefresh(change, refresh) {
  try {
    return await change;
  } catch (error) {
    if (error instanceof Refusal && error.code === "out-of-date") await refresh(error);
    throw error;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string} text
 * @param {"win" | "loss"} [tone]
 */
export function report(form, text, tone = "win") {
  const line = find(".report", form);
  line.dataset.outcome = tone;
  line.textContent = text;
  if (text) line.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error From reading something, which only a signed-out player is refused. */
export function reloadIfRefused(error) {
  if (!(error instanceof Refusal)) throw error;
  location.reload();
}

/** @param {HTMLFormElement} form */
export function clearMessages(form) {
  report(form, "");
  for (const mistake of findAll(HTMLElement, ".mistake", form)) mistake.textContent = "";
  for (const input of findAll(HTMLInputElement, "input", form)) input.ariaInvalid = null;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * @param {HTMLFormElement} form
 * @param {Refusal} refusal
 */
function showRefusal(form, { fields, message }) {
  const input = findAll(HTMLInputElement, "input", form).find(({ name }) => name in fields);
  if (!input) return report(form, message, "loss");
  find(`#${input.id}-mistake`).textContent = fields[input.name] ?? message;
  input.ariaInvalid = "true";
  input.focus();
}
