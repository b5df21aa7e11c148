// Draws the people at a shared table: their names, their next bets, and how their round went.

/** @import { SeatedPlayer } from "../../types.js" */
/** @import { Felt } from "../felt.js" */
import { inFigures } from "../events/verdict.js";
import { samePlace } from "../parts/spot.js";

/** @param {Felt} felt */
export function drawPeople(felt) {
  const { people, nameplates, spots } = felt;
  if (!people.isShared) return;
  for (const plate of nameplates) {
    const holder = people.seated.find(({ seats }) => seats.includes(plate.seat));
    plate.show(holder, { isYours: holder?.player === people.you, isOpen: people.takesNewcomers });
    const { brief = "", outcome } = holder ? standingOf(felt, holder, plate.seat) : {};
    plate.showStatus(brief, outcome);
  }

  // Bets for the next deal go on the spots once the last round is swept. Until then the plates tell.
  const hasRound = people.stakes.length > 0;
  const down = people.seated.flatMap(({ player, bets }) => bets.map((bet) => ({ ...bet, player })));
  for (const spot of spots) {
    const here = (hasRound ? people.stakes : down).filter((bet) => samePlace(bet, spot));
    const others = here.filter((bet) => people.isAside(bet));
    spot.showOthers(others.map(({ player, amount }) => ({ name: people.nameOf(player), amount })));
    const next = down.find((bet) => samePlace(bet, spot) && !people.isAside(bet));
    spot.showDown(hasRound ? undefined : next);
  }
}

/**
 * @param {Felt} felt
 * @param {SeatedPlayer} holder
 * @param {number} seat
 * @returns {{ brief?: string, outcome?: "win" | "push" | "loss" }}
 */
function standingOf({ people, money, settled }, { player, seats, bets, leaving }, seat) {
  if (leaving) return { brief: "Left" };
  if (bets.length) return { brief: "Ready" };
  // A bet on no seat counts with the player's first, so that their plates add up to their round.
  const here = settled.filter((it) => it.player === player && (it.spot.seat ?? seats[0]) === seat);
  const net = here.reduce((sum, each) => sum + each.net, 0);
  return people.nets.has(player) && here.length ? inFigures(net, money) : {};
}
