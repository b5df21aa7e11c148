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
    const { brief = "", outcome } = holder ? standingOf(felt, holder) : {};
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
 * @returns {{ brief?: string, outcome?: "win" | "push" | "loss" }}
 */
function standingOf({ people, money }, { player, bets, leaving }) {
  if (leaving) return { brief: "Left" };
  if (bets.length) return { brief: "Ready" };
  const net = people.nets.get(player);
  return net === undefined ? {} : inFigures(net, money);
}
