import { findAll, findAs } from "../shared/dom.js";

const currency = findAs(HTMLSelectElement, "#grant [name=currency]");

function offerOpenGames() {
  for (const game of findAll(HTMLInputElement, "#grant [data-currencies]")) {
    game.disabled = !game.dataset.currencies?.split(" ").includes(currency.value);
  }
}

currency.addEventListener("change", offerOpenGames);
addEventListener("pageshow", offerOpenGames);
