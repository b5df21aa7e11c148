/** @import { Witnessed } from "./seeds.js" */
/** @import { Draws, Seeds } from "./shuffle.js" */
import { isKept, UNSEEN, written } from "./seeds.js";
import { cardsFor, commitmentTo, revealFor, shoeOf, SHUFFLE_VERSION } from "./shuffle.js";

/**
 * @typedef {{ id: string, cards: string }} Play
 * @typedef {{ cutcard_proof: number, shuffle_version: number, commitment: string, reveal: string, draws: Draws }} Shuffle
 * @typedef {Play & Seeds & Shuffle & { earlier_rounds: Play[] }} Proof The part that is read here.
 * @typedef {{ outcome: "pass" | "unknown" | "fail", text: string }} Check
 */

const SHARED_FORMAT = 2;
const NO_RECORD =
  "This browser has no record of the start of this shoe, so it cannot tell that the " +
  "commitment came before your seed. Check on the device where you played.";
const NO_SEED_IN =
  "No seed from this browser is in this shoe. That is so if you sat down after it had started, " +
  "or played on another device.";

/**
 * Deals a round again from its seeds. What this browser witnessed counts before the proof's word.
 *
 * @param {Proof} proof
 * @param {(id: string) => Witnessed} witnessed
 */
export function verify(proof, witnessed) {
  if (proof.shuffle_version !== SHUFFLE_VERSION) throw new RangeError("An unknown shuffle");
  const seen = witnessed(proof.id);
  /** @param {Play} play */
  const accountsOf = ({ id, cards }) => [cards, witnessed(id).cards ?? cards];
  const shoe = shoeOf(proof, proof.draws);
  const before = proof.earlier_rounds.flatMap(({ cards }) => cards.split(" "));
  const dealt = proof.cards.split(" ").length;
  const cards = cardsFor(proof, proof.draws, shoe, before.length).slice(0, dealt);
  const reveal = revealFor(proof, proof.draws, proof.earlier_rounds.length);
  const checks = [
    checkCommitment(proof, seen),
    checkOwnSeed(proof, seen),
    check(
      accountsOf(proof).every((account) => agree(account.split(" "), cards)),
      `The two seeds give the ${cards.length} cards that were dealt, in order.`,
      "The two seeds do not give the cards that were dealt.",
    ),
  ];
  if (before.length) {
    const isAsSeen = proof.earlier_rounds.every((play) => new Set(accountsOf(play)).size === 1);
    checks.push(
      check(
        isAsSeen && before.every((card, place) => card === shoe[place]),
        `They follow the ${before.length} cards of the shoe's earlier rounds, with none skipped.`,
        "The shoe's earlier rounds do not lead up to this one.",
      ),
    );
  }
  if (reveal.length || proof.reveal || seen.reveal) {
    checks.push(
      check(
        [proof.reveal, seen.reveal ?? proof.reveal].every((each) => each === written(reveal)),
        "They give the multiplier cards that were shown.",
        "The seeds do not give the multiplier cards that were shown.",
      ),
    );
  }
  return { checks, shoe, cardsBefore: before.length, cards, reveal };
}

/**
 * @param {string[]} dealt
 * @param {string[]} due
 */
function agree(dealt, due) {
  return dealt.length === due.length && dealt.every((card, at) => [due[at], UNSEEN].includes(card));
}

/**
 * @param {Proof} proof
 * @param {Witnessed} seen
 */
function checkCommitment({ server_seed, commitment }, { pledge }) {
  const hash = commitmentTo(server_seed);
  const which = pledge ? "that this browser saw before the shoe" : "in its proof";
  return check(
    hash === commitment && hash === (pledge?.commitment ?? hash),
    `The house's seed matches the commitment ${which}.`,
    `The house's seed does not match the commitment ${which}.`,
  );
}

/**
 * @param {Proof} proof
 * @param {Witnessed} seen
 * @returns {Check}
 */
function checkOwnSeed({ client_seed, cutcard_proof }, { pledge }) {
  if (pledge) {
    const yours = pledge.isShared ? "Among the players' seeds" : "Your seed";
    return check(
      isKept(pledge, client_seed),
      `${yours} is the one that this browser sent, after seeing that commitment.`,
      "The shoe was not shuffled with the seed that this browser sent.",
    );
  }
  return { outcome: "unknown", text: cutcard_proof === SHARED_FORMAT ? NO_SEED_IN : NO_RECORD };
}

/**
 * @param {boolean} holds
 * @param {string} ifSo
 * @param {string} ifNot
 * @returns {Check}
 */
function check(holds, ifSo, ifNot) {
  return holds ? { outcome: "pass", text: ifSo } : { outcome: "fail", text: ifNot };
}
