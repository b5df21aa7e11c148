// Puts a question under the felt, and takes its answer by touch or by key.

/** @import { Answer, Choice, Correction, Question } from "./types.js" */
import { find, findAll, findAs, make, setText } from "../shared/dom.js";
import { load } from "../shared/storage.js";

const TOO_SLOW = "too-slow";
const TICK_MS = 100;
const DOUBLE_TAP_MS = 300;
const LONGEST_MS = 1e9;
const [asking, choices, keypad] = [find("#asking"), find("#choices"), find("#keypad")];
const amount = findAs(HTMLInputElement, "#amount");
const timeLeft = findAs(HTMLProgressElement, "#time-left");
const hasKeys = load("settings", { keys: true }).keys ?? true;

/** @type {{ question: Question, answer: (choice: string) => void } | undefined} */
let open;
/** @type {Promise<unknown>} */
let tapIsOver = Promise.resolve();

document.body.classList.toggle("keyed", hasKeys);
choices.addEventListener("click", (click) => {
  const choice = click.target instanceof Element && click.target.closest("button")?.dataset.choice;
  if (!(open && choice)) return;
  noteTap(click);
  open.answer(choice);
});
keypad.addEventListener("click", ({ target }) => {
  const typed = target instanceof HTMLElement ? target.dataset.types : undefined;
  if (typed === undefined || !open) return;
  amount.value = typed
    ? (amount.value + typed).slice(0, amount.maxLength)
    : amount.value.slice(0, -1);
  amount.focus();
});
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  // A key that is held down must not go on answering.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (open && !keypad.hidden && /^([\d.,]|Backspace)$/.test(event.key)) amount.focus();
  if (event.repeat) return;
  const pressed = event.key === "?" ? find("#open-rules") : undefined;
  const choice = open && chosenBy(event, open.question.choices);
  if (!(choice || pressed)) return;
  event.preventDefault();
  if (choice) open?.answer(choice.id);
  else pressed?.click();
});

/**
 * @param {KeyboardEvent} event
 * @param {Choice[]} offered
 */
function chosenBy({ key, target }, offered) {
  const isOnButton = target instanceof Element && target.matches("button, a");
  if (key === "Enter" && !isOnButton) return offered.find((it) => it.amount === "needed");
  return hasKeys ? offered.find((choice) => choice.key === key.toUpperCase()) : undefined;
}

/**
 * Nothing opens until a double tap would be over. Counting clicks will not do: a run of quick,
 * separate taps on Take counts as one long one.
 *
 * @param {MouseEvent} click
 */
function noteTap({ detail }) {
  if (detail) tapIsOver = new Promise((done) => setTimeout(done, DOUBLE_TAP_MS));
}

/** @param {Question} question */
export function show(question) {
  const { text, detail } = question;
  find("#question").replaceChildren(make("b", {}, text), " ", make("small", {}, detail));
  choices.replaceChildren(...question.choices.map(buttonFor));
  keypad.hidden = question.choices.every((choice) => choice.amount === "none");
  amount.value = "";
}

/** @param {Choice} choice */
function buttonFor({ id, label, key }) {
  const shortcut = make("kbd", { ariaHidden: "true" }, key);
  const named = { className: "button", ariaKeyShortcuts: key, dataset: { choice: id } };
  return make("button", { type: "button", ...named }, label, shortcut);
}

/**
 * @param {Question} question The one that is shown.
 * @param {number} askedAt
 * @param {number} seconds 0 for no clock.
 * @returns {Promise<Answer>}
 */
export async function answerTo(question, askedAt, seconds) {
  await tapIsOver;
  return new Promise((done) => {
    const taken = () => Math.max(0, Date.now() - askedAt);
    const clock = seconds && setInterval(tick, TICK_MS);
    /** @param {string} choice */
    const answer = (choice) => {
      clearInterval(clock);
      setOpen(undefined);
      done([choice, amount.value, Math.min(taken(), LONGEST_MS)]);
    };
    function tick() {
      timeLeft.value = 1 - taken() / (1000 * seconds);
      if (taken() > 1000 * seconds) answer(TOO_SLOW);
    }
    timeLeft.hidden = !seconds;
    timeLeft.value = 1;
    setOpen({ question, answer });
    (keypad.hidden ? asking : amount).focus({ preventScroll: true });
  });
}

/** @param {typeof open} now */
function setOpen(now) {
  open = now;
  asking.classList.toggle("open", Boolean(now));
  amount.readOnly = !now;
  for (const button of choices.children) button.ariaDisabled = String(!now);
}

/**
 * @param {string} words
 * @param {"win" | "loss"} [outcome]
 */
export function say(words, outcome = "loss") {
  setText(find("#verdict"), words);
  find("#verdict").dataset.outcome = outcome;
}

/**
 * @param {Question} question
 * @param {string} given
 * @param {Correction} correction
 * @returns {Promise<void>} Once it has been read.
 */
export async function explain(question, given, { right, why, rules, cost: [, cost] }) {
  const [panel, goOn] = [find("#correction"), findAs(HTMLButtonElement, "#go-on")];
  const cited = rules.map(([number, , text]) => make("li", {}, make("b", {}, number), ` ${text}`));
  const answers = [make("span", {}, `✗ ${given}.`), " ", make("b", {}, `Right: ${right}.`)];
  // The clock may have run out behind the rules.
  for (const dialog of findAll(HTMLDialogElement, "dialog[open]")) dialog.close();
  [asking.hidden, panel.hidden] = [true, false];
  find("#explanation").replaceChildren(
    make("small", {}, question.text),
    make("p", {}, ...answers, ` ${why} `, make("em", {}, cost)),
    make("ul", { className: "numbered" }, ...cited),
  );
  goOn.disabled = true;
  await tapIsOver;
  goOn.disabled = false;
  goOn.focus({ preventScroll: true });
  noteTap(await new Promise((done) => goOn.addEventListener("click", done, { once: true })));
  [asking.hidden, panel.hidden] = [false, true];
}
