/** @import { AtHand, Turn } from "../../types.js" */
/** @import { Felt } from "../felt.js" */
/** @import { Saying } from "../parts/notice.js" */
import { playEffect } from "../../sound/speaker.js";

const HOW_TO_BET = "Pick a chip and tap a lit spot, or say no more bets.";

/** Puts the dealer's questions to the viewer, and says whom else the dealer is waiting for. */
export class Turns {
  #felt;
  /** What is being asked of several people at once, if anything. */
  #topic = "";
  #isLastCall = false;
  /** The turn that the viewer was last called to, so that each card does not call again. */
  #called = "";

  /** @param {Felt} felt */
  constructor(felt) {
    this.#felt = felt;
  }

  /** Whether the viewer has a question before them, at a shared table. */
  get isYours() {
    return this.#felt.root.classList.contains("your-turn");
  }

  clear() {
    this.#topic = this.#called = "";
    this.#isLastCall = false;
    this.#mark([]);
    this.#felt.root.classList.remove("your-turn");
  }

  /** @param {number} seat Its hand is over. Another's leaves the viewer's question standing. */
  endAt(seat) {
    const felt = this.#felt;
    if (this.isYours && felt.people.isYours(seat)) {
      this.#called = "";
      this.#say({ text: "" }, false);
    }
    if (!this.isYours) felt.ask(null);
  }

  /**
   * A question that goes to every player at once.
   *
   * @param {string} topic What the others are told it is about.
   * @param {number} seat
   * @param {Saying} question
   * @returns {boolean} Whether it is for the viewer.
   */
  offer(topic, seat, question) {
    const isYours = this.#felt.people.isYours(seat);
    this.#topic = topic;
    if (isYours) this.#say(question, true);
    else if (!this.isYours) this.#say({ text: topic }, false);
    return isYours;
  }

  /** @param {AtHand} at */
  decide({ seat }) {
    const { people, notice } = this.#felt;
    if (!people.isShared) return notice.clear();
    const [owner, isYours] = [people.ownerOf(seat), people.isYours(seat)];
    const hasSeveral = people.stakes.some((s) => s.player === owner && s.seat && s.seat !== seat);
    const whose = isYours ? "Your" : `${people.nameOf(owner)}'s`;
    this.#topic = "";
    this.#mark([{ player: owner ?? 0, seat }]);
    this.#say({ text: `${whose} turn${hasSeveral ? `: seat ${seat}` : ""}` }, isYours);
  }

  /** @param {string} call Who may still bet is known only from the turns, which come after it. */
  callForBets(call) {
    const { people, notice } = this.#felt;
    if (!people.isShared) return notice.say({ text: call, detail: HOW_TO_BET });
    this.clear();
    this.#topic = call;
    this.#isLastCall = true;
    this.#say({ text: call }, false);
  }

  /** @param {Turn[]} turns */
  waitFor(turns) {
    const felt = this.#felt;
    const { people } = felt;
    if (!people.isShared) return;
    if (turns.length === 0) return this.clear();
    this.#mark(turns);
    const yours = turns.find(({ player }) => player === people.you);
    if (yours) return this.#call(yours);
    this.#called = "";
    if (!this.#topic) return;
    const names = people.list(turns.map(({ player }) => player));
    this.#say({ text: `Waiting for ${names}`, detail: this.#topic }, false);
    felt.pointTo();
  }

  /** @param {Turn} turn */
  #call({ seat }) {
    if (this.#isLastCall) this.#say({ text: this.#topic, detail: HOW_TO_BET }, true);
    const turn = `${this.#topic} ${this.#isLastCall || seat}`;
    if (turn === this.#called) return;
    this.#called = turn;
    // Even in catching up: someone who has looked away needs it most.
    playEffect("call");
    this.#felt.alert(seat && !this.#isLastCall ? `Your turn, seat ${seat}.` : "Your turn.");
  }

  /**
   * @param {Saying} saying
   * @param {boolean} isToYou
   */
  #say(saying, isToYou) {
    const { people, notice, root } = this.#felt;
    if (!people.isShared) return notice.say(saying);
    root.classList.toggle("your-turn", isToYou);
    notice.keepSaying({ ...saying, tone: isToYou ? "turn" : "calm" });
  }

  /** @param {Omit<Turn, "moves">[]} turns At the last call, all of a player's seats are awaited. */
  #mark(turns) {
    for (const plate of this.#felt.nameplates) {
      const turn = turns.find(({ player }) => player === plate.player);
      plate.showAwaited(!!turn && (this.#isLastCall || (turn.seat ?? plate.seat) === plate.seat));
    }
  }
}
