import { find } from "../shared/dom.js";
import { sleep } from "../shared/time.js";

const EVERY_MS = 1500;

// The returns are solved in the background. Only their bar is redrawn, and at last their panel.
while (find("#returns").ariaBusy === "true") {
  await sleep(EVERY_MS);
  const response = await fetch(location.href).catch(() => null);
  if (response?.redirected) break;
  if (!response?.ok) continue;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const changed = find("#returns", page).ariaBusy === "true" ? "#returns .progress" : "#returns";
  find(changed).replaceWith(find(changed, page));
}
