// The dealer school. The server sets and marks every question; this shows them on the felt.

/** @import { TableEvent } from "../types.js" */
/** @import { Answer, Question, Sitting, Standing } from "./types.js" */
import { paint } from "../felt/events/painters.js";
import { find, findDismissable, onPress, setText } from "../shared/dom.js";
import { asRefusal, request } from "../shared/request.js";
import { felt } from "../table/table.js";
import { answerTo, explain, say, show } from "./answering.js";
import { keep, keptSitting, offerTests } from "./start.js";

const RETRY_MS = 2000;
const SLOW_MS = 1200;
const LAST_LOOK_MS = 2400;

const rules = findDismissable("#rules");
find("#open-rules").addEventListener("click", () => rules.showModal());
onPress(find("#result"), "#print", () => print());

const kept = keptSitting();
offerTests(kept);
if (kept) await sit(kept).catch((error) => setText(find("#connection"), asRefusal(error).message));

/** @param {Sitting} sitting */
async function sit(sitting) {
  let standing = await send(sitting, sitting.paper.answers);
  await draw(standing.seen, "instant");
  await correct(sitting, standing);
  while (standing.question) {
    showStanding(standing);
    await draw(standing.events, sitting.pace);
    standing = await answer(sitting, standing.question);
    showStanding({ ...standing, round: standing.round - Number(standing.is_new_round) });
    say(sitting.isUnread ? "" : "✓ Right", "win");
    await correct(sitting, standing);
    pointAt();
    if (standing.question && !standing.is_new_round) continue;
    await draw(standing.closing, sitting.pace);
    await felt.motion.pause(LAST_LOOK_MS);
    felt.clear();
  }
  const result = find("#result");
  result.innerHTML = standing.result ?? ""; // The server has escaped all text in it.
  result.hidden = false;
  document.body.className = "school marked";
  result.focus();
}

/**
 * @param {Sitting} sitting
 * @param {Standing} standing
 */
async function correct(sitting, { mark }) {
  if (!(sitting.isUnread && mark?.correction)) return;
  await explain(mark.question, mark.given, mark.correction);
  keep(Object.assign(sitting, { isUnread: false }));
}

/**
 * @param {Sitting} sitting
 * @param {Question} question
 */
async function answer(sitting, question) {
  const { paper } = sitting;
  const askedAt = (sitting.askedAt ??= Date.now());
  if (paper.test.seconds) keep(sitting); // So that a reload does not start the clock again.
  show(question);
  pointAt(question);
  for (;;) {
    const answers = [...paper.answers, await answerTo(question, askedAt, paper.test.seconds ?? 0)];
    try {
      const standing = await send(sitting, answers);
      const isUnread = Boolean(standing.mark?.correction);
      keep(Object.assign(sitting, { paper: { ...paper, answers }, askedAt: undefined, isUnread }));
      return standing;
    } catch (error) {
      // An amount that cannot be read is asked for again, and is no mistake.
      if (asRefusal(error).code !== "bad-amount") throw error;
      say(asRefusal(error).message);
    }
  }
}

/**
 * Marking changes nothing on the server, so it is safe to ask until there is an answer.
 *
 * @param {Sitting} sitting
 * @param {Answer[]} answers
 * @returns {Promise<Standing>}
 */
async function send({ paper }, answers) {
  const [status, body] = [find("#connection"), JSON.stringify({ ...paper, answers })];
  const slow = setTimeout(() => status.textContent || setText(status, "One moment…"), SLOW_MS);
  const headers = { "Content-Type": "application/json" };
  try {
    for (;;) {
      try {
        return await request("/school/answers", { method: "POST", headers, body });
      } catch (error) {
        if (!asRefusal(error).isPassing) throw error;
        setText(status, `${asRefusal(error).message} Trying again…`);
        await new Promise((done) => setTimeout(done, RETRY_MS));
      }
    }
  } finally {
    clearTimeout(slow);
    setText(status, "");
  }
}

/**
 * @param {TableEvent[]} events
 * @param {string} pace
 */
async function draw(events, pace) {
  felt.motion.turbo = pace === "fast";
  felt.motion.instant = pace === "instant";
  for (const event of events) await paint(felt, event);
  // Nothing is told as it happens when it all happens at once.
  if (felt.motion.instant && events.some((it) => "card" in it)) felt.announce(felt.description);
}

/** @param {Question} [question] */
function pointAt(question) {
  const { bet = null, seat = null, hand = null, offered = null } = question ?? {};
  felt.notice.clear();
  felt.pointTo(seat && hand !== null ? { seat, hand } : undefined);
  felt.ask(seat, bet ?? "main");
  for (const spot of felt.spots) {
    const isOffered = offered && spot.seat === seat && spot.bet === bet;
    spot.showPlacing(isOffered ? { seat, bet: spot.bet, amount: offered } : undefined);
  }
}

/** @param {Standing} standing */
function showStanding({ round, rounds, score: [right, asked] }) {
  setText(find("#round"), `${round}/${rounds}`);
  setText(find("#score"), `${right}/${asked}`);
}
