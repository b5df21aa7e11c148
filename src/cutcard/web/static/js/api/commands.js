// Requests that move money. Each expires soon after the press that led to it, so that none is
// carried out long after the player meant it.

/** @import { Round } from "../types.js" */
/** @import { Reply, Watch } from "./retry.js" */
import { randomHex } from "../shared/hex.js";
import { asRefusal } from "../shared/request.js";
import { load, store } from "../shared/storage.js";
import { sleep } from "../shared/time.js";
import { answerIn, connection, exchange } from "./api.js";
import * as notice from "./command-notice.js";
import { houseTime } from "./retry.js";

export const EXPIRED = "request-expired";
/** Time for one try to go unanswered, and for another. */
const LIFE_MS = 15_000;
/** What the house would say to a command that there is no time left to send. */
const TOO_LATE = { status: 409, body: { code: EXPIRED } };
const LAST = `last-order:${connection.player}:${connection.currency.code}:${location.pathname}`;

/**
 * @typedef {object} Command
 * @property {string} name
 * @property {string} route
 * @property {{ expires_at: string }} body
 * @property {string} key
 * @property {boolean} [isWithdrawn] It is not sent again until it has expired.
 *
 * @typedef {Pick<Reply, "status" | "body">} Answer
 */

/** @param {Answer} answer */
function hasExpired({ body }) {
  return body?.code === EXPIRED;
}

/** Something that the player did. It may lead to several commands, as a deposit before a deal. */
class Press {
  cancel = new AbortController();
  #at = Date.now();
  #steadilyAt = performance.now();

  /** One clock can be put back, and the other stops while the device sleeps. */
  get leftMs() {
    return LIFE_MS - Math.max(Date.now() - this.#at, performance.now() - this.#steadilyAt);
  }

  get stands() {
    return this.leftMs > 0 && !this.cancel.signal.aborted;
  }
}

let press = new Press();
notice.onCancel(() => press.cancel.abort());

/** The commands that follow are meant as of now. */
export function pressed() {
  press = new Press();
}

/**
 * @param {string} name As the player is told of it.
 * @param {string} route
 * @param {object} fields
 */
export async function send(name, route, fields) {
  const cause = press;
  /** @type {Answer} */
  let answer = TOO_LATE;
  // After a sleep, the first expiry may have been set by a reckoning of the time that was behind.
  for (let tries = 0; tries < 2 && hasExpired(answer) && cause.stands; tries++) {
    const expires_at = new Date(houseTime() + cause.leftMs).toISOString();
    const command = { name, route, body: { ...fields, expires_at }, key: randomHex() };
    store(LAST, command, "tab");
    answer = await deliver(command, false);
  }
  return conclude(name, answer);
}

/**
 * Follows up a command whose outcome a reload kept the player from seeing.
 *
 * @returns {Promise<Partial<Round> | undefined>}
 */
export async function resume() {
  const command = load(LAST, /** @type {Command | null} */ (null), "tab");
  if (!command) return;
  if (command.isWithdrawn) press.cancel.abort();
  try {
    return conclude(command.name, await deliver(command, true));
  } catch (error) {
    asRefusal(error);
  }
}

/** The player has seen what came of the last command. */
export function forget() {
  store(LAST, null, "tab");
}

/**
 * A copy may still be on its way after a cancel or a refusal. So the command is sent once more when
 * it has expired, which cannot carry it out, and gets the first answer if a copy did.
 *
 * @param {Command} command
 * @param {boolean} wasSent
 * @returns {Promise<Answer>} The last word on it.
 */
async function deliver(command, wasSent) {
  const [{ name, route, body, key }, { signal }] = [command, press.cancel];
  /** @param {Watch} [watch] */
  const post = (watch) => exchange("POST", route, body, { key, ...watch });
  const onOverdue = () => notice.tell(`No answer yet to your ${name}.`, "Cancel");
  const first = await post({ signal, onOverdue }).catch((error) => {
    if (error !== signal.reason) throw error;
  });
  const hasStrays = wasSent || first?.hasStrays;
  if (first && (first.status === 200 || hasExpired(first) || !hasStrays)) return first;

  store(LAST, { ...command, isWithdrawn: true }, "tab");
  if (first) notice.tell(`Checking what became of your ${name}…`);
  else notice.tell(`Cancelling your ${name}, unless the house already has it…`);
  await outlive(command);
  const last = await post();
  return first && hasExpired(last) ? first : last;
}

/** @param {Command} command Waits until the house itself says that its time is up. */
async function outlive({ body }) {
  for (;;) {
    const leftMs = Date.parse(body.expires_at) - (await exchange("GET", "me")).houseTime;
    if (leftMs <= 0) return;
    await sleep(Math.min(leftMs, LIFE_MS) || LIFE_MS);
  }
}

/**
 * @param {string} name
 * @param {Answer} answer
 */
function conclude(name, answer) {
  const [isDone, isCancelled] = [answer.status === 200, press.cancel.signal.aborted];
  if (!isDone) forget();
  const fate = isCancelled ? "was cancelled" : "did not reach the house in time, and was not made";
  if (hasExpired(answer)) notice.tell(`Your ${name} ${fate}.`, "OK");
  else if (isDone && isCancelled) notice.tell(`Too late to cancel: your ${name} was made.`, "OK");
  else notice.stop();
  return answerIn(answer);
}
