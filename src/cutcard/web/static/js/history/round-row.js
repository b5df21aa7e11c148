/** @import { PastBet, PastHand, PastRound } from "../types.js" */
import { cardFace } from "../art/card.js";
import { copyOf, find, make } from "../shared/dom.js";
import { outcomeOf } from "../shared/money.js";
import { moment } from "../shared/time.js";
import { money } from "../table/table.js";

/** @param {PastRound} round One line, which opens to show its hands and what each bet came to. */
export function rowOf(round) {
  const [row, when] = [copyOf("#past-round"), moment(round.finished_at)];
  find(".past-game", row).textContent = round.game_name;
  find(".past-when", row).textContent = when;
  find(".past-stake", row).textContent = `Bet ${money.figure(round.staked)}`;
  showResult(find(".past-net", row), round);
  find(".past-id", row).textContent = round.id;
  find("button", row).ariaLabel = `Replay ${round.game_name}, ${when}`;
  find("tbody", row).append(...round.bets.map(lineOf));
  find(".past-hands", row).append(
    handOf("Dealer", round.dealer),
    ...round.hands.map((hand) => handOf(`Seat ${hand.seat}`, hand)),
  );
  return row;
}

/**
 * @param {string} whose
 * @param {PastHand} hand
 */
function handOf(whose, { cards, total, multiplier, ending, free_stakes }) {
  const faces = make("dd", { className: "past-cards" }, ...cards.map((card) => cardFace(card)));
  const count = make("b", {}, multiplier ? `${total} ×${multiplier}` : String(total));
  const free = free_stakes ? `, ${free_stakes} free` : "";
  const givenUp = ending === "surrendered" || ending === "rescued" ? `, ${ending}` : "";
  return make("div", {}, make("dt", {}, `${whose} · `, count, free + givenUp), faces);
}

/** @param {PastBet} bet */
function lineOf(bet) {
  const { seat, name, staked, golden_chip } = bet;
  const words = [name, seat && `seat ${seat}`, golden_chip && "Golden Chip"].filter(Boolean);
  const net = make("td", {});
  showResult(net, bet);
  const heading = make("th", { scope: "row" }, words.join(", "));
  return make("tr", {}, heading, make("td", {}, money.figure(staked)), net);
}

/**
 * @param {HTMLElement} place
 * @param {PastRound | PastBet} played What was settled before a void still stands.
 */
function showResult(place, { staked, returned, voided }) {
  const net = returned - staked;
  const words = [voided && "Void", (net || !voided) && money.signed(net)];
  place.textContent = words.filter(Boolean).join(", ");
  place.dataset.outcome = outcomeOf(net);
}
