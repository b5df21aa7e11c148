// The office works without this script. It adds what a form cannot do alone.
import { findAll } from "../dom.js";

for (const swatch of findAll(HTMLElement, "[data-felt]")) {
  swatch.style.setProperty("--felt", swatch.dataset.felt ?? "");
}

for (const form of findAll(HTMLFormElement, "form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}

findAll(HTMLElement, "[aria-invalid=true]")[0]?.focus();
document.querySelector(".sections [aria-current]")?.scrollIntoView({ block: "nearest" });
