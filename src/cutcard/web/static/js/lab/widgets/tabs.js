// A row of tabs, worked by the pointer or the arrow keys.

import { find, findAll } from "../../shared/dom.js";
import { load, store } from "../../shared/storage.js";

/** It is sent a "change" event when another panel comes into view. */
class Tabs extends EventTarget {
  #list;
  #tabs;
  /** The id of the panel in view. */
  shown = "";

  /** @param {string} id Of the list. */
  constructor(id) {
    super();
    this.#list = find(`#${id}`);
    this.#tabs = findAll(HTMLButtonElement, "[role=tab]", this.#list);
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.show(panelOf(tab)));
      tab.addEventListener("keydown", (event) => this.#step(tab, event));
    }
    this.show(load(`lab:${id}`, "", "tab"));
  }

  /** @param {string} panel Without it on offer, the first is shown. */
  show(panel) {
    const chosen = this.#tabs.find((tab) => panelOf(tab) === panel && !tab.hidden) ?? this.#tabs[0];
    if (!chosen || panelOf(chosen) === this.shown) return;
    this.shown = panelOf(chosen);
    for (const tab of this.#tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      find(`#${panelOf(tab)}`).hidden = tab !== chosen;
    }
    store(`lab:${this.#list.id}`, this.shown, "tab");
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string[]} panels All but these are on offer. */
  withhold(panels) {
    for (const tab of this.#tabs) tab.hidden = panels.includes(panelOf(tab));
    this.show(this.shown);
  }

  /**
   * @param {HTMLButtonElement} from
   * @param {KeyboardEvent} event
   */
  #step(from, event) {
    const offered = this.#tabs.filter((tab) => !tab.hidden);
    const at = offered.indexOf(from);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : offered.at(to % offered.length);
    if (!tab) return;
    event.preventDefault();
    this.show(panelOf(tab));
    tab.focus();
  }
}

export const editorTabs = new Tabs("editor-tabs");
export const toolTabs = new Tabs("tool-tabs");

/** @param {HTMLElement} tab */
function panelOf(tab) {
  return tab.getAttribute("aria-controls") ?? "";
}
