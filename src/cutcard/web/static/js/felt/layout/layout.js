// Measures the room that the stylesheet has left on the felt, and lays the hands in it.

/** @import { Felt } from "../felt.js" */
import { find, findAll } from "../../shared/dom.js";
import { fanOut } from "./fan.js";
import { seatHands } from "./seating.js";

const DEALER = { widestStep: 1.06, mostRows: 1 };
/** The share of the dealer's room that is kept for pushing the up-card forward. */
const FORWARD = 0.07;
/** With more hands than this, a small screen gives them the odds placard's room. */
const CROWD = 10;
/** At a shared table the nameplates and the turn take room too, unless it has odds to bet on. */
const SHARED_CROWD = 3;

/** @param {Felt} felt */
export function keepLaidOut(felt) {
  document.fonts.ready.then(() => layOut(felt));
  const watcher = new ResizeObserver(() => layOut(felt));
  const parts = findAll(HTMLElement, ".plate, .seat-spots", felt.root);
  for (const part of [felt.root, ...parts]) watcher.observe(part);
}

/** @param {Felt} felt */
export function layOut(felt) {
  const { root, dealer, placards, people } = felt;
  const { taken, inPlay } = felt.seats;
  if (!root.isConnected) return;
  const laid = Math.max(people.seatsInRound, taken.flatMap(({ hands }) => hands).length);
  const crowd = people.isShared && !felt.hasBetsAfterDeal ? SHARED_CROWD : CROWD;
  root.classList.toggle("crowded", laid > crowd);
  placards.fit();
  const gauge = find(".gauge", root);
  const { offsetWidth: largest, offsetHeight: overhang } = gauge;
  const em = parseFloat(getComputedStyle(gauge).fontSize);
  const { offsetWidth: width, offsetHeight: height } = find("#dealer", root);
  const seats = taken.map(({ seat, hands }) => {
    const spot = boxOf(find(`.spot.main[data-seat="${seat}"]`, root), root);
    const pitch = find(`.seat-spots[data-seat="${seat}"]`, root).getBoundingClientRect().width;
    return {
      x: (spot.left + spot.right) / 2,
      pitch,
      comesFirst: people.isShared && (people.isYours(seat) || seat === inPlay?.seat),
      hands: hands.map(({ cards }) => cards.length),
    };
  });
  const index = inPlay && { ...inPlay, seat: taken.findIndex((t) => t.seat === inPlay.seat) };
  const positions = seatHands({ ...measure(root), largest, overhang }, seats, index);

  for (const [place, { seat, hands }] of taken.entries()) {
    positions[place]?.forEach((position, hand) => hands[hand]?.moveTo(position, em, seat));
  }
  const room = { width, height: (1 - FORWARD) * (height - overhang) };
  const fan = fanOut(dealer.cards.length, room, { ...DEALER, largest });
  dealer.moveTo({ x: width / 2, top: 0, fan, tagRoom: width }, em);
}

/** @param {HTMLElement} root */
function measure(root) {
  /** @param {string} selector */
  const boxes = (selector) =>
    findAll(HTMLElement, selector, root)
      .filter((element) => element.offsetWidth > 0)
      .map((element) => boxOf(element, root));
  const [spots, call] = [boxOf(find(".spots-row", root), root), boxOf(find(".call", root), root)];
  return {
    bounds: { ...spots, top: boxOf(find("#dealer", root), root).bottom },
    above: boxes(".call, .placard, .shoe, .dealer-spots"),
    below: boxes(".spots-row .spot:not(.insurance)"),
    stage: find("#notice", root).textContent ? { ...call, top: call.bottom } : call,
  };
}

/**
 * @param {Element} element
 * @param {Element} root
 */
function boxOf(element, root) {
  const { x, y } = root.getBoundingClientRect();
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return { left: left - x, right: right - x, top: top - y, bottom: bottom - y };
}
