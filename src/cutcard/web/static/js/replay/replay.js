/** @import { Felt } from "../felt/felt.js" */
/** @import { TableEvent } from "../types.js" */
import { paint } from "../felt/events/painters.js";
import { sumUp } from "../felt/events/payout.js";
import { find, findAs } from "../shared/dom.js";
import { moment } from "../shared/time.js";

/** @typedef {{ events: TableEvent[], finished: boolean, voided: boolean, player?: number }} Recording */

/** Events at which the table waited for the player. */
const QUESTIONS = ["decision-asked", "surrender-offered", "insurance-offered", "last-call"];
const THINKING_MS = 900;
const OTHERS_THINKING_MS = 350;

/** @param {string} finishedAt */
export function bannerFor(finishedAt) {
  return { title: "Replay", detail: `Your round of ${moment(finishedAt)}. No money moves.` };
}

/** @param {{ title: string, detail: string }} banner */
export function showBanner({ title, detail }) {
  find("#replay-title").textContent = title;
  find("#replay-detail").textContent = detail;
  find("#leave-replay").focus();
}

/**
 * A shared round keeps no names, so its people go by their numbers.
 *
 * @param {Felt} felt
 * @param {Recording} recording
 */
function setTable(felt, { events, player: you }) {
  const stakes = events.filter((event) => event.type === "staked");
  const players = [...new Set(stakes.flatMap(({ player }) => player ?? []))].map((player) => {
    const seats = stakes.flatMap((stake) => (stake.player === player && stake.seat) || []);
    const name = `Player ${player}`;
    return { player, name, seats: [...new Set(seats)], bets: [], decides_by: null, leaving: false };
  });
  felt.seats.makeRoomFor(stakes);
  if (players.length) felt.showPeople({ players, phase: "closed" }, you ?? null);
}

/**
 * Plays a stored round with the painters that first drew it, by the page's replay controls.
 *
 * @param {Felt} felt
 * @param {Recording} recording
 * @param {string} [who] Whose round it is, unless it is the watcher's own.
 * @param {AbortSignal} [signal] Stops it, and lets go of the controls.
 */
export function loadReplay(felt, recording, who, signal) {
  const { events } = recording;
  let drawn = 0;
  let isPlaying = false;
  let queue = Promise.resolve();
  const hasEnded = () => drawn === events.length;

  setTable(felt, recording);
  const presses = {
    "#play": () => (isPlaying ? instead() : play()),
    "#restart": () => instead(rewind),
    "#step": () => instead(step),
    "#end": skipToEnd,
  };
  for (const [id, press] of Object.entries(presses)) {
    find(id).addEventListener("click", press, { signal });
  }
  signal?.addEventListener("abort", () => {
    felt.motion.instant = true;
    void instead();
  });
  return { play, skipToEnd };

  /** @param {() => unknown} [work] Playing stops, and this follows the event in hand. */
  function instead(work) {
    isPlaying = false;
    showControls();
    queue = queue.then(work).then(showControls);
    return queue;
  }

  function play() {
    return instead(async () => {
      if (hasEnded()) rewind();
      isPlaying = true;
      showControls();
      while (isPlaying && !hasEnded()) {
        const event = await drawNext();
        if (!QUESTIONS.includes(event.type)) continue;
        const isOthers = "seat" in event && event.seat && !felt.people.isYours(event.seat);
        await felt.motion.pause(isOthers ? OTHERS_THINKING_MS : THINKING_MS);
      }
      isPlaying = false;
    });
  }

  /** Up to the next card, question or payout. */
  async function step() {
    while (!hasEnded()) {
      const event = await drawNext();
      if ("card" in event || event.type === "settled" || QUESTIONS.includes(event.type)) break;
    }
  }

  function skipToEnd() {
    felt.motion.instant = true; // At once, to cut short the event in hand.
    return instead(async () => {
      felt.motion.instant = true;
      while (!hasEnded()) await drawNext();
      felt.motion.instant = false;
    });
  }

  function rewind() {
    felt.clear();
    drawn = 0;
  }

  async function drawNext() {
    const event = /** @type {TableEvent} */ (events[drawn]);
    await paint(felt, event);
    drawn++;
    if (hasEnded() && recording.finished) sumUp(felt, recording, who);
    else if (hasEnded()) felt.notice.say({ text: "This round is still open" });
    showControls();
    return event;
  }

  function showControls() {
    if (signal?.aborted) return;
    find("#play").textContent = isPlaying ? "Pause" : hasEnded() ? "Replay" : "Play";
    findAs(HTMLProgressElement, "#progress").value = drawn / events.length;
    for (const id of ["#step", "#end"]) findAs(HTMLButtonElement, id).disabled = hasEnded();
  }
}
