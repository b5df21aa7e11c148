import { find, findAll, findAs, setText } from "../shared/dom.js";

const TYPING_MS = 200;
const POLL_MS = 1500;
const SIGNED_OUT =
  "You are signed out, so these figures no longer follow the form. Reload to sign in.";
const FAILED =
  "The server did not answer with new figures, so these are out of date. Trying again.";

const panel = find("#exposure");
const behind = find("#exposure-behind");
const failure = find("#exposure-failed");
const limits = findAs(HTMLFormElement, "#limits");
const asked = findAs(HTMLFormElement, "#exposure-asked");
const boxes = findAll(HTMLInputElement, "input[data-saved]", limits);

let timer = 0;
let latest = new AbortController();

/** @param {number} delay In milliseconds. */
function refreshIn(delay) {
  latest.abort();
  clearTimeout(timer);
  timer = setTimeout(refresh, delay);
}

async function refresh() {
  const { signal } = (latest = new AbortController());
  const ticks = findAll(HTMLInputElement, "input:checked", limits);
  const fields = [...boxes, ...ticks, ...findAll(HTMLInputElement, "input", asked)];
  const choices = findAll(HTMLSelectElement, "select", asked);
  const query = new URLSearchParams([...fields, ...choices].map((f) => [f.name, f.value]));
  try {
    const response = await fetch(`${panel.dataset.source}?${query}`, { signal });
    if (response.redirected) return fail(SIGNED_OUT);
    if (!response.ok) throw new Error(response.statusText);
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    if (signal.aborted) return;
    fail(FAILED);
    refreshIn(POLL_MS);
  }
}

/** @param {string} why */
function fail(why) {
  markOutOfDate();
  setText(failure, why);
  failure.hidden = false;
}

function markOutOfDate() {
  behind.hidden = false;
  for (const part of findAll(HTMLElement, "[data-live]")) part.classList.add("stale");
  for (const fill of findAll(HTMLButtonElement, "[data-fill]", panel)) fill.disabled = true;
}

/** @param {Document} fresh */
function show(fresh) {
  for (const { id } of findAll(HTMLElement, "details[open]", panel)) {
    fresh.getElementById(id)?.setAttribute("open", "");
  }
  for (const fill of findAll(HTMLElement, "[data-fill]", fresh)) {
    fill.hidden = boxes.some((box) => box.matches(":disabled"));
  }
  for (const part of findAll(HTMLElement, "[data-live]")) {
    const next = find(`#${part.id}`, fresh);
    part.className = next.className;
    if (!part.isEqualNode(next)) part.replaceWith(next); // Or a poll would take the focus.
  }
  behind.hidden = failure.hidden = true;
  if (find("#outlook").ariaBusy === "true") refreshIn(POLL_MS);
}

function follow() {
  markOutOfDate();
  refreshIn(TYPING_MS);
}

/** @param {Record<string, string>} proposed */
function fillIn(proposed) {
  for (const box of boxes) box.value = proposed[box.name] ?? "";
  limits.dispatchEvent(new Event("input"));
  boxes[0]?.focus();
}

limits.addEventListener("input", follow);
asked.addEventListener("input", follow);
asked.addEventListener("submit", (event) => {
  event.preventDefault();
  follow();
});
asked.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.fill) fillIn(JSON.parse(target.dataset.fill));
});
// The browser may have put back what was typed before.
addEventListener("pageshow", () => refreshIn(0));
