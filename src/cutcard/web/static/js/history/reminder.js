/** @import { Table } from "../table/main.js" */
/** @import { Clock } from "./clock.js" */
import { find, findAs } from "../shared/dom.js";
import { attend, orRefresh, report } from "../shared/forms.js";
import { playerKey } from "../shared/player-keys.js";
import { load, store } from "../shared/storage.js";

const [REMINDED, ON_A_BREAK] = [playerKey("reminded"), playerKey("on-a-break")];

/** Stops the player between rounds, as often as they asked, to say how the sitting stands. */
export class Reminder {
  #table;
  #clock;
  #form = findAs(HTMLFormElement, "#reminder-form");
  #choice = findAs(HTMLSelectElement, "select", this.#form);
  #dialog = findAs(HTMLDialogElement, "#reminder");
  #minutes = 0;
  #inRound = false;
  #remindedAt = 0;
  #saving = Promise.resolve();

  /**
   * @param {Table} table
   * @param {Clock} clock
   */
  constructor(table, clock) {
    this.#table = table;
    this.#clock = clock;
    table.bus.on("waiting", () => (this.#inRound = true));
    table.bus.on("shown", () => (this.#inRound = false));
    clock.addEventListener("tick", () => {
      this.#show(clock.sitting?.reminder_minutes ?? 0);
      if (this.#isDue() && this.#isFree()) this.#remind();
    });
    find("a", this.#dialog).addEventListener("click", () => {
      this.#countFromNow();
      store(ON_A_BREAK, true);
    });
    addEventListener("pageshow", () => load(ON_A_BREAK, false) && this.#endBreak());
    // Arrow keys change the choice faster than the house answers, and the last one must win.
    this.#choice.addEventListener("change", () => {
      const minutes = Number(this.#choice.value);
      const save = () => attend(this.#form, () => this.#save(minutes));
      this.#saving = this.#saving.then(save, save);
    });
  }

  /** @param {number} minutes */
  async #save(minutes) {
    const [clock, body] = [this.#clock, { minutes: minutes || null }];
    const sent = this.#table.api.send("PUT", "reminder", body, clock.sitting?.stamp ?? "unseen");
    const { stamp } = await orRefresh(sent, async () => {
      await clock.refresh();
      this.#choice.value = String(this.#minutes);
    });
    // The next change is made against this one, even if the clock is too busy to ask again.
    if (clock.sitting) clock.sitting = { ...clock.sitting, reminder_minutes: body.minutes, stamp };
    this.#countFromNow();
    await clock.refresh();
    report(this.#form, "Saved.");
  }

  /** @param {number} minutes */
  #show(minutes) {
    if (minutes === this.#minutes) return;
    this.#minutes = minutes;
    const [value, { options }] = [String(minutes), this.#choice];
    // A program can set any number.
    if (![...options].some((option) => option.value === value)) {
      options.add(new Option(`Every ${minutes} minutes`, value));
    }
    this.#choice.value = value;
    find("#reminder-state").textContent = minutes ? `Reminder every ${minutes} min` : "No reminder";
  }

  #isDue() {
    const last = Math.max(this.#clock.startedAt, this.#remindedAt, load(REMINDED, 0));
    return this.#minutes > 0 && Date.now() - last >= this.#minutes * 60_000;
  }

  #isFree() {
    const { idle, overlay } = this.#table;
    const isElsewhere = document.hidden || overlay.isOpen || document.querySelector("dialog[open]");
    return idle.isNow && !this.#inRound && !isElsewhere;
  }

  #remind() {
    this.#dialog.showModal();
    // Not before, or a reload would wave it away.
    this.#dialog.addEventListener("close", () => this.#countFromNow(), { once: true });
  }

  /** The break is no part of the time to the next reminder. */
  #endBreak() {
    store(ON_A_BREAK, null);
    this.#dialog.close(); // Back may bring the page as it was left.
    this.#countFromNow();
  }

  #countFromNow() {
    this.#remindedAt = Date.now();
    store(REMINDED, this.#remindedAt);
  }
}
