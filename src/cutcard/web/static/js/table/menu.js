/** @import { Shoe } from "../types.js" */
import { find, findAll, findAs } from "../dom.js";
import { sawCommitmentFirst } from "./seeds.js";

export function setUpMenu() {
  const menu = findAs(HTMLDialogElement, "#menu");
  const tabs = findAll(HTMLButtonElement, "[aria-controls]", menu);
  find("#open-menu").addEventListener("click", () => menu.showModal());
  // A click on the backdrop is reported as a click on the dialog itself.
  menu.addEventListener("click", (event) => event.target === menu && menu.close());
  for (const chosen of tabs) {
    chosen.addEventListener("click", () => {
      for (const tab of tabs) {
        tab.ariaPressed = String(tab === chosen);
        find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
      }
    });
  }
}

/**
 * @param {string} nextCommitment
 * @param {Shoe} [shoe]
 */
export function showSeeds(nextCommitment, shoe) {
  find("#next-commitment").textContent = nextCommitment;
  if (!shoe) return;
  const when = sawCommitmentFirst(shoe) ? " (picked here, after that commitment)" : "";
  find("#shoe-commitment").textContent = shoe.commitment;
  find("#shoe-client-seed").textContent = (shoe.client_seed || "None") + when;
  find("#shoe-server-seed").textContent = shoe.server_seed ?? "Secret while the shoe is in use";
}
