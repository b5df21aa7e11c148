import { find } from "../shared/dom.js";
import { sleep } from "../shared/time.js";

const EVERY_MS = 1500;

// The returns are solved in the background. Only their panel is redrawn when they arrive.
while (find("#returns").ariaBusy === "true") {
  await sleep(EVERY_MS);
  const response = await fetch(location.href).catch(() => null);
  if (response?.redirected) break;
  if (!response?.ok) continue;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (find("#returns", page).ariaBusy !== "true") {
    find("#returns").replaceWith(find("#returns", page));
  }
}
