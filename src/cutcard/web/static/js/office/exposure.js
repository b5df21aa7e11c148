import { find, findAll, findAs } from "../dom.js";

const TYPING_MS = 200;
const POLL_MS = 1500;

const panel = find("#exposure");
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
    if (response.redirected) return; // Signed out. The figures stay dimmed.
    if (!response.ok) throw new Error(response.statusText);
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    if (!signal.aborted) refreshIn(POLL_MS);
  }
}

/** @param {Document} fresh */
function show(fresh) {
  for (const { id } of findAll(HTMLElement, "details[open]", panel)) {
    fresh.getElementById(id)?.setAttribute("open", "");
  }
  for (const fill of findAll(HTMLElement, "[data-fill]", fresh)) {
    fill.hidden = boxes.some((box) => box.matches(":disabled"));
  }
  for (const part of findAll(HTMLElement, "[data-live]", panel)) {
    const next = find(`#${part.id}`, fresh);
    if (!part.isEqualNode(next)) part.replaceWith(next); // Or a poll would take the focus.
  }
  panel.classList.remove("behind");
  if (find("#outlook").ariaBusy === "true") refreshIn(POLL_MS);
}

function follow() {
  panel.classList.add("behind");
  refreshIn(TYPING_MS);
}

/** @param {Record<string, string>} proposed */
function fillIn(proposed) {
  for (const box of boxes) box.value = proposed[box.name] ?? "";
  limits.dispatchEvent(new Event("input"));
  boxes[0]?.focus();
}

limits.addEventListener("input", follow);
for (const choice of findAll(HTMLElement, "select", asked)) {
  choice.addEventListener("change", follow);
}
asked.addEventListener("submit", (event) => {
  event.preventDefault();
  follow();
});
asked.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.fill) fillIn(JSON.parse(target.dataset.fill));
});
// The browser may have put back what was typed before.
addEventListener("pageshow", () => refreshIn(0));
