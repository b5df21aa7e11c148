// The players' forms, each named by a selector.

import { find, findAll, findAs } from "./dom.js";
import { asRefusal, Refusal } from "./request.js";

/**
 * @param {string} selector
 * @param {(typed: Record<string, string>) => Promise<unknown>} send
 */
export function onSubmit(selector, send) {
  const form = findAs(HTMLFormElement, selector);
  // A double click or a held key is one press. A refusal can come between its parts, and the next
  // would be sent against a state that the player has not had time to see.
  form.addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
  form.addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && ignore(key));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    void submit(selector, () => send(Object.fromEntries(typed)));
  });
}

/**
 * Sends a form once at a time, and writes a refusal under the field that it is about.
 *
 * @param {string} form
 * @param {() => Promise<unknown>} send
 */
export async function submit(form, send) {
  const { classList } = find(form);
  if (classList.contains("sending")) return;
  classList.add("sending");
  clearMessages(form);
  try {
    await send();
  } catch (error) {
    if (!(error instanceof Refusal)) report(form, "Something went wrong. Try again.", "loss");
    const { code, fields, message } = asRefusal(error);
    if (code === "not-signed-in") return location.reload();
    const input = findAll(HTMLInputElement, `${form} input`).find(({ name }) => name in fields);
    if (!input) return report(form, message, "loss");
    find(`#${input.id}-mistake`).textContent = fields[input.name] ?? message;
    input.ariaInvalid = "true";
    input.focus();
  } finally {
    classList.remove("sending");
  }
}

/**
 * A change that is refused for being out of date leaves the present state on the page.
 *
 * @template Answer
 * @param {Promise<Answer>} change
 * @param {(refusal: Refusal) => Promise<unknown>} refresh
 */
export function orRefresh(change, refresh) {
  return change.catch(async (error) => {
    if (asRefusal(error).code === "out-of-date") await refresh(error);
    throw error;
  });
}

/**
 * @param {string} form
 * @param {string} text
 * @param {"win" | "loss"} [tone]
 */
export function report(form, text, tone = "win") {
  const line = find(`${form} .report`);
  line.dataset.outcome = tone;
  line.textContent = text;
  line.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error From reading something, which only a signed-out player is refused. */
export function reloadIfRefused(error) {
  asRefusal(error);
  location.reload();
}

/** @param {string} within A form, or what holds several. */
export function clearMessages(within) {
  for (const line of findAll(HTMLElement, `${within} :is(.report, .mistake)`))
    line.textContent = "";
  for (const input of findAll(HTMLInputElement, `${within} input`)) input.ariaInvalid = null;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}
