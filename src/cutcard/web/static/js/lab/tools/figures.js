// Each bet's figures. An answer is filed under the stamp of the rules that it is for, and only the
// one under the present stamp is shown, so a late answer can never pass for a newer one.

/** @import { OnProgress } from "../../shared/progress.js" */
/** @import { Bet } from "../types.js" */
import { find, findAll, onPress } from "../../shared/dom.js";
import { showProgress } from "../../shared/progress.js";
import { Refusal } from "../../shared/request.js";
import { load, store } from "../../shared/storage.js";
import { ask } from "../api.js";
import { editor, MAIN } from "../editor/editor.js";
import { morph } from "../widgets/morph.js";
import { RequestPanel } from "../widgets/request-panel.js";

/** @typedef {{ edge: string, html: { headline: string, detail: string } }} Answer */

const RETRY_MS = 2000;
const MOST_KNOWN = 200;

/** @type {Map<string, Answer | Refusal>} */
const answers = new Map(load("lab:solved", [], "tab"));
/** @type {Map<string, AbortController>} */
const asked = new Map();
const solving = new RequestPanel("solving");
const blank = find("#headline").innerHTML;
let beingSolved = "";
let painted = "";

editor.whenChanged(update);
onPress(find("#detail"), "[data-solve]", solve);

function update() {
  const { game, bet } = editor;
  if (game && bet) {
    const wanted = new Set(game.bets.map(({ stamp }) => stamp));
    for (const [stamp, stop] of asked) if (!wanted.has(stamp)) stop.abort();
    if (beingSolved && !wanted.has(beingSolved)) solving.cancel();
    // The bet in view goes first, and the others one at a time behind it.
    const next = [bet, ...game.bets].find(({ stamp }) => !answers.has(stamp));
    if (next && (next === bet ? !asked.has(bet.stamp) : !asked.size)) request(next);
  }
  paint();
}

/** @param {Bet} bet */
async function request({ id, stamp }) {
  const stop = new AbortController();
  asked.set(stamp, stop);
  /** @type {OnProgress} It has a total only on a new installation, while that compiles. */
  const onProgress = (progress) => {
    if (progress.total && stamp === editor.bet?.stamp) showProgress(find(".figures"), progress);
  };
  try {
    const body = { draft: editor.draft, bet: id };
    learn(stamp, await ask("figures", body, { signal: stop.signal, onProgress }));
  } catch (error) {
    if (error instanceof Refusal) learn(stamp, error);
    else if (!stop.signal.aborted) throw error;
  }
  asked.delete(stamp);
  update();
}

/**
 * @param {string} stamp
 * @param {Answer | Refusal} answer
 */
function learn(stamp, answer) {
  answers.set(stamp, answer);
  for (const old of [...answers.keys()].slice(0, -MOST_KNOWN)) answers.delete(old);
  if (answer instanceof Refusal && answer.isPassing) {
    setTimeout(() => answers.delete(stamp) && update(), RETRY_MS);
  }
}

async function solve() {
  await editor.settled();
  const main = editor.game?.bets.find(({ id }) => id === MAIN);
  if (!main) return;
  beingSolved = main.stamp;
  find("#chances").focus(); // Its button gives way to the progress bar.
  const answer = await solving.run("jobs/main-bet", { draft: editor.draft });
  if (answer) {
    learn(main.stamp, answer);
    store("lab:solved", [[main.stamp, answer]], "tab"); // For after a visit to the table.
  }
  paint();
}

function paint() {
  const { game, bet, betId, drafts, obstacle } = editor;
  const subject = drafts.identityOf(betId) ?? "";
  for (const chip of findAll(HTMLElement, "[data-bet]:has([data-edge])")) {
    const stamp = game?.bets.find(({ id }) => id === chip.dataset.bet)?.stamp;
    const known = answers.get(stamp ?? "");
    find("[data-edge]", chip).textContent =
      known instanceof Refusal ? "No figures" : (known?.edge ?? "…");
  }
  const known = answers.get(bet?.stamp ?? "");
  const [headline, detail] = [find("#headline"), find("#detail")];
  showProgress(find(".figures"), null);
  headline.ariaBusy = detail.ariaBusy = String(!known);
  if (known instanceof Refusal) {
    morph(headline, '<p class="banner bad"></p>');
    morph(detail, "");
    find("p", headline).textContent = known.message;
  } else if (known || subject !== painted) {
    // Until its new figures come a bet keeps its last ones, dimmed, but never another bet's.
    morph(headline, known?.html.headline ?? blank);
    morph(detail, known?.html.detail ?? "");
  }
  painted = subject;
  solving.mark(!game && detail.childElementCount > 0, obstacle);
}
