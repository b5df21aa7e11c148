// The dialog with the table's link.

import { find, findAs, findDismissable } from "../shared/dom.js";
import { clearMessages, report } from "../shared/forms.js";

const PART = "#invitation";

const dialog = findDismissable("#invite");
const [link, share] = [findAs(HTMLInputElement, "#table-link"), find("#share-link")];

find("#open-invite").addEventListener("click", () => {
  clearMessages("#invite");
  dialog.showModal();
});
link.addEventListener("focus", () => link.select());
find("#copy-link").addEventListener("click", async () => {
  if (await copy()) report(PART, "Copied.");
  else report(PART, "The link is selected: copy it from there.", "loss");
});
share.hidden = !navigator.share;
share.addEventListener("click", () => {
  // It rejects if the player thinks better of it.
  navigator.share({ title: link.dataset.title, url: link.value }).catch(() => {});
});

// The lobby asks for this once. A reload, or a link copied from the address bar, must not.
if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  dialog.showModal();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(link.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API.
    link.focus();
    link.select();
    return document.execCommand("copy");
  }
}
