// Stops the player between rounds, as often as they asked, to say how the sitting stands.

import { send } from "../api/api.js";
import { isIdle } from "../api/idle.js";
import { openRound } from "../play/drawing.js";
import * as overlay from "../replay/overlay.js";
import { find, findAs, interrupt } from "../shared/dom.js";
import { orRefresh, report, submit } from "../shared/forms.js";
import { load, playerKey, store } from "../shared/storage.js";
import * as bus from "../table/event-bus.js";
import * as clock from "./sitting-clock.js";

const FORM = "#reminder-form";
const [REMINDED, ON_A_BREAK] = [playerKey("reminded"), playerKey("on-a-break")];

const choice = findAs(HTMLSelectElement, `${FORM} select`);
const dialog = findAs(HTMLDialogElement, "#reminder");
let everyMinutes = 0;
let remindedAt = 0;
let saving = Promise.resolve();

bus.on("tick", () => {
  show(clock.sitting?.reminder_minutes ?? 0);
  if (!isDue() || !isFree()) return;
  interrupt(dialog);
  // Not before, or a reload would wave it away.
  dialog.addEventListener("close", countFromNow, { once: true });
});
find("a", dialog).addEventListener("click", () => {
  countFromNow();
  store(ON_A_BREAK, true);
});
// The break is no part of the time to the next reminder.
addEventListener("pageshow", () => {
  if (!load(ON_A_BREAK, false)) return;
  store(ON_A_BREAK, null);
  dialog.close(); // Back may bring the page as it was left.
  countFromNow();
});
// Arrow keys change the choice faster than the house answers, and the last one must win.
choice.addEventListener("change", () => {
  const minutes = Number(choice.value) || null;
  const next = () => submit(FORM, () => save(minutes));
  saving = saving.then(next, next);
});

/** @param {number | null} minutes */
async function save(minutes) {
  const sent = send("PUT", "reminder", { minutes }, clock.sitting?.stamp ?? "unseen");
  const { stamp } = await orRefresh(sent, async () => {
    await clock.refresh();
    choice.value = String(everyMinutes);
  });
  // The next change is made against this one, even if the clock is too busy to ask again.
  if (clock.sitting) Object.assign(clock.sitting, { reminder_minutes: minutes, stamp });
  countFromNow();
  await clock.refresh();
  report(FORM, "Saved.");
}

/** @param {number} minutes */
function show(minutes) {
  if (minutes === everyMinutes) return;
  everyMinutes = minutes;
  const value = String(minutes);
  // A program can set any number.
  if (![...choice.options].some((option) => option.value === value)) {
    choice.add(new Option(`Every ${minutes} minutes`, value));
  }
  choice.value = value;
  find("#reminder-state").textContent = minutes ? `Reminder every ${minutes} min` : "No reminder";
}

function isDue() {
  const last = Math.max(clock.startedAt, remindedAt, load(REMINDED, 0));
  return everyMinutes > 0 && Date.now() - last >= everyMinutes * 60_000;
}

function isFree() {
  const isElsewhere = document.hidden || overlay.isOpen() || document.querySelector("dialog[open]");
  return isIdle() && !openRound() && !isElsewhere;
}

function countFromNow() {
  remindedAt = Date.now();
  store(REMINDED, remindedAt);
}
