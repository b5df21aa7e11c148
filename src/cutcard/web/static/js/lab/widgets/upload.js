// A chosen file, as a request carries it.

/** @import { RequestPanel } from "./request-panel.js" */
import { findAs } from "../../shared/dom.js";
import { setup } from "../api.js";

/**
 * @param {string} id Of the file field.
 * @param {RequestPanel} panel Where a file that is too large is refused.
 * @param {(file: { name: string, content: string }) => void} take
 */
export function onUpload(id, panel, take) {
  const field = findAs(HTMLInputElement, `#${id}`);
  field.addEventListener("change", () => {
    const file = field.files?.[0];
    field.value = ""; // So that the same file can be chosen again once it is mended.
    if (!file) return;
    if (file.size > setup.most_file_bytes) {
      const most = Math.floor(setup.most_file_bytes / 1024);
      return panel.complain(`${file.name} is too large: the lab reads files of up to ${most} KiB.`);
    }
    const reader = new FileReader();
    reader.addEventListener("loadend", () => {
      take({ name: file.name, content: String(reader.result).split(",")[1] ?? "" });
    });
    reader.readAsDataURL(file);
  });
}
