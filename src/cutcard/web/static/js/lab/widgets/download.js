// Hands a file to the browser to save.

import { make } from "../../shared/dom.js";

const SAVING_MS = 60_000;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** @param {{ name: string, content: string }} file As a job answers with one, in base 64. */
export function saveAnswer({ name, content }) {
  save(
    name,
    Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)),
  );
}
