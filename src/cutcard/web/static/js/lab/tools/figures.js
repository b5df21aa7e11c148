// Each bet's figures. An answer is filed under the stamp of the rules that it is for, and only the
// one under the present stamp is shown, so a late answer can never pass for a newer one.

/** @import { Editor } from "../editor/editor.js" */
/** @import { Bet } from "../types.js" */
import { onPress } from "../../shared/clicks.js";
import { find, findAll } from "../../shared/dom.js";
import { load, store } from "../../shared/storage.js";
import { ask, Refused } from "../api.js";
import { MAIN } from "../editor/editor.js";
import { morph } from "../widgets/morph.js";
import { RequestPanel } from "../widgets/request-panel.js";

/** @typedef {{ edge: string, html: { headline: string, detail: string } }} Answer */

const RETRY_MS = 2000;
const MOST_KNOWN = 200;

export class Figures {
  #editor;
  /** @type {Map<string, Answer | Refused>} */
  #known = new Map(load("lab:solved", [], "tab"));
  /** @type {Map<string, AbortController>} */
  #asked = new Map();
  #solving = new RequestPanel("solving");
  #beingSolved = "";
  #blank = find("#headline").innerHTML;
  #painted = "";

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.whenChanged(() => this.#update());
    onPress(find("#detail"), "[data-solve]", () => this.#solve());
  }

  #update() {
    const { game, bet } = this.#editor;
    if (game && bet) {
      const wanted = new Set(game.bets.map(({ stamp }) => stamp));
      for (const [stamp, request] of this.#asked) if (!wanted.has(stamp)) request.abort();
      if (this.#beingSolved && !wanted.has(this.#beingSolved)) this.#solving.cancel();
      // The bet in view goes first, and the others one at a time behind it.
      const next = [bet, ...game.bets].find(({ stamp }) => !this.#known.has(stamp));
      if (next && (next === bet ? !this.#asked.has(bet.stamp) : !this.#asked.size)) this.#ask(next);
    }
    this.#paint();
  }

  /** @param {Bet} bet */
  async #ask({ id, stamp }) {
    const request = new AbortController();
    this.#asked.set(stamp, request);
    try {
      const body = { draft: this.#editor.draft, bet: id };
      this.#learn(stamp, await ask("figures", body, { signal: request.signal }));
    } catch (error) {
      if (error instanceof Refused) this.#learn(stamp, error);
      else if (!request.signal.aborted) throw error;
    }
    this.#asked.delete(stamp);
    this.#update();
  }

  /**
   * @param {string} stamp
   * @param {Answer | Refused} answer
   */
  #learn(stamp, answer) {
    this.#known.set(stamp, answer);
    for (const old of [...this.#known.keys()].slice(0, -MOST_KNOWN)) this.#known.delete(old);
    if (answer instanceof Refused && answer.isPassing) {
      setTimeout(() => this.#known.delete(stamp) && this.#update(), RETRY_MS);
    }
  }

  async #solve() {
    await this.#editor.settled();
    const main = this.#editor.game?.bets.find(({ id }) => id === MAIN);
    if (!main) return;
    this.#beingSolved = main.stamp;
    find("#chances").focus(); // Its button gives way to the progress bar.
    const answer = await this.#solving.run("jobs/main-bet", { draft: this.#editor.draft });
    if (answer) {
      this.#learn(main.stamp, answer);
      store("lab:solved", [[main.stamp, answer]], "tab"); // For after a visit to the table.
    }
    this.#paint();
  }

  #paint() {
    const { game, bet, betId, drafts, obstacle } = this.#editor;
    const subject = drafts.identityOf(betId) ?? "";
    for (const chip of findAll(HTMLElement, "[data-bet]:has([data-edge])")) {
      const stamp = game?.bets.find(({ id }) => id === chip.dataset.bet)?.stamp;
      const known = this.#known.get(stamp ?? "");
      find("[data-edge]", chip).textContent =
        known instanceof Refused ? "No figures" : (known?.edge ?? "…");
    }
    const known = this.#known.get(bet?.stamp ?? "");
    const [headline, detail] = [find("#headline"), find("#detail")];
    headline.ariaBusy = detail.ariaBusy = String(!known);
    if (known instanceof Refused) {
      morph(headline, '<p class="banner bad"></p>');
      morph(detail, "");
      find("p", headline).textContent = known.message;
    } else if (known || subject !== this.#painted) {
      // Until its new figures come a bet keeps its last ones, dimmed, but never another bet's.
      morph(headline, known?.html.headline ?? this.#blank);
      morph(detail, known?.html.detail ?? "");
    }
    this.#painted = subject;
    this.#solving.mark(!game && detail.childElementCount > 0, obstacle);
  }
}
