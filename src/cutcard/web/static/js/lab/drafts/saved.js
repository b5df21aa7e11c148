// The drafts that this browser keeps, each under a name of its own so that tabs never share one.

/** @import { Edit, Step } from "../types.js" */
import { find } from "../../shared/dom.js";
import { randomHex } from "../../shared/hex.js";
import { load, loadAll, removeStored, store } from "../../shared/storage.js";

/**
 * @typedef {object} Saved
 * @property {Step} step
 * @property {Record<string, any>} typed What is in the tools' boxes.
 * @property {Edit[]} unsent
 * @property {string} stamp New each time that it is saved.
 * @property {number} atMs
 */

const START = "lab:draft:";

/** @type {Set<string>} The kinds of work whose last saving failed. */
const unkept = new Set();

addEventListener("beforeunload", (event) => {
  if (!isAllKept()) event.preventDefault();
});

export function isAllKept() {
  return !unkept.size;
}

/**
 * Warns for as long as any kind of work is not kept.
 *
 * @param {string} kind
 * @param {boolean} isKept
 */
export function noteKept(kind, isKept) {
  if (isKept) unkept.delete(kind);
  else unkept.add(kind);
  find("#unkept").hidden = isAllKept();
}

/**
 * @param {string} id
 * @returns {Saved | null}
 */
export function savedDraft(id) {
  return load(START + id, null);
}

/** @returns {Saved[]} The latest first. */
export function savedDrafts() {
  return loadAll(START).sort((one, other) => other.atMs - one.atMs);
}

/**
 * @param {Pick<Saved, "step" | "typed" | "unsent">} work
 * @returns {string | undefined} Its new stamp, if it could be kept.
 */
export function saveDraft(work) {
  const stamp = randomHex();
  const isKept = store(START + work.step.id, { ...work, stamp, atMs: Date.now() });
  noteKept("draft", isKept);
  return isKept ? stamp : undefined;
}

/** @param {string} id */
export function deleteDraft(id) {
  removeStored(START + id);
}
