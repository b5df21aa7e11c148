// The player's past rounds, a page at a time.

/** @import { PastRound, PastRounds } from "../types.js" */
import { connection } from "../api/api.js";
import { getWhenIdle } from "../api/idle.js";
import * as overlay from "../replay/overlay.js";
import { bannerFor } from "../replay/replay.js";
import { find, findAll, findAs } from "../shared/dom.js";
import { reloadIfRefused } from "../shared/forms.js";
import { openMenu } from "../table/menu.js";
import { currency, game } from "../table/table.js";
import { rowOf } from "./round-row.js";

const PAGE_SIZE = 10;

const newer = findAs(HTMLButtonElement, "#newer-rounds");
const older = findAs(HTMLButtonElement, "#older-rounds");
/** @type {{ trail: string[], next: string }} Where each page but the first began, up to this one. */
let page = { trail: [], next: "" };
let isWatching = false;

newer.addEventListener("click", () => turnTo(page.trail.slice(0, -1)));
older.addEventListener("click", () => turnTo([...page.trail, page.next]));
// Back from a replay that was on a page of its own, or was cut short by a reload.
addEventListener("pageshow", () => {
  const { trail, round } = history.state ?? {};
  if (!trail) return;
  history.replaceState(null, "");
  watch(round, () => {
    openMenu("history");
    return showPage(trail);
  }).catch(reloadIfRefused);
});

/** A player who comes back from a replay finds the list as they left it. */
export async function refresh() {
  if (!isWatching) await showPage([]);
}

/**
 * @param {string} id Of the round that gets the focus afterwards, if it is still on the page.
 * @param {() => Promise<void>} meanwhile
 */
async function watch(id, meanwhile) {
  isWatching = true;
  await meanwhile().finally(() => (isWatching = false));
  findAll(HTMLElement, `#past-rounds [data-round="${id}"]`)[0]?.focus();
}

/** @param {string[]} trail */
async function turnTo(trail) {
  await showPage(trail);
  find("#past-title").focus();
}

/** @param {string[]} trail */
async function showPage(trail) {
  const before = trail.length ? `&before=${trail.at(-1)}` : "";
  /** @type {PastRounds} */
  const { rounds, next } = await getWhenIdle(
    `rounds?currency=${currency}&count=${PAGE_SIZE}${before}`,
  );
  page = { trail, next: next ?? "" };
  find("#past-rounds").replaceChildren(...rounds.map(replayableRow));
  find("#no-rounds").hidden = rounds.length > 0;
  find("#past-pages").hidden = !next && !trail.length;
  find("#past-page").textContent = `Page ${trail.length + 1}`;
  newer.disabled = !trail.length;
  older.disabled = !next;
}

/** @param {PastRound} round */
function replayableRow(round) {
  const row = rowOf(round);
  const replay = findAs(HTMLButtonElement, "button", row);
  // Other rules need a page of their own, which knows a player by their cookie.
  const isOfThisTable = round.game === game.id && round.game_version === game.version;
  replay.disabled = !isOfThisTable && (!connection.player || Boolean(connection.site));
  replay.dataset.round = round.id;
  replay.addEventListener("click", () => {
    if (isWatching) return;
    history.replaceState({ trail: page.trail, round: round.id }, "");
    if (isOfThisTable) void watch(round.id, () => replayHere(round));
    else location.assign(`/history/${round.id}`);
  });
  return row;
}

/** @param {PastRound} round */
async function replayHere({ id, finished_at }) {
  const recording = await getWhenIdle(`rounds/${id}`);
  await overlay.show(recording, bannerFor(finished_at));
  openMenu("history");
  history.replaceState(null, "");
}
