// The office works without this script. It adds what a form cannot do alone.
import { colourFelts, findAll } from "../shared/dom.js";

colourFelts();

for (const form of findAll(HTMLFormElement, "form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}

// Setting a password spends what the form was sent with, so a second click would be refused.
for (const form of findAll(HTMLFormElement, "form:has([autocomplete=new-password])")) {
  let isSent = false;
  form.addEventListener("submit", (event) => {
    if (isSent) event.preventDefault();
    isSent = true;
  });
  addEventListener("pageshow", () => (isSent = false));
}

// Golden Chips can be granted only for the games that are open in the chosen currency.
for (const currency of findAll(HTMLSelectElement, "#grant [name=currency]")) {
  const offerOpenGames = () => {
    for (const game of findAll(HTMLInputElement, "#grant [data-currencies]")) {
      game.disabled = !game.dataset.currencies?.split(" ").includes(currency.value);
    }
  };
  currency.addEventListener("change", offerOpenGames);
  addEventListener("pageshow", offerOpenGames);
}

// A row that is shown as a card needs its headings with it.
for (const table of findAll(HTMLTableElement, "[data-stacks] table")) {
  const headings = findAll(HTMLElement, "thead tr > *", table).map((cell) => cell.textContent);
  for (const cell of findAll(HTMLTableCellElement, "tbody tr > *", table)) {
    cell.dataset.heading = headings[cell.cellIndex];
    cell.classList.toggle("blank", !cell.textContent.trim());
  }
  table.classList.add("stacks");
}

findAll(HTMLElement, "[aria-invalid=true]")[0]?.focus();
