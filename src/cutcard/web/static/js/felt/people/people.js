/** @import { Owned, Place, SeatedPlayer } from "../../types.js" */

const BOTH = new Intl.ListFormat("en-GB");
const MOST_NAMED = 3;
/** Where the scripts that run from right to left begin. */
const MAY_RUN_LEFT = /[\u0590-\uffff]/;

/** Who is at a shared table, and whose bets are on it. In private play all is the viewer's. */
export class People {
  isShared = false;
  takesNewcomers = false;
  /** @type {number | null} The viewer's number. */
  you = null;
  /** @type {SeatedPlayer[]} */
  seated = [];
  /** @type {(Place & Owned & { amount: number })[]} Those of the round on the felt. */
  stakes = [];
  /** @type {Map<number, number>} What each player has won, once that round is over. */
  nets = new Map();
  /** @type {Map<number, string>} Someone may have gone by the time that their hand is drawn. */
  #names = new Map();

  clear() {
    this.stakes = [];
    this.nets.clear();
  }

  /**
   * @param {SeatedPlayer[]} players
   * @param {number | null} you
   * @returns {string[]} Who has come and gone, for a listener.
   */
  seat(players, you) {
    // The stream can show the viewer's seat before the reply that says whose it is.
    const isNewToYou = you !== this.you;
    const known = this.isShared ? this.seated : players;
    const before = known.filter(({ player }) => !(isNewToYou && player === you));
    Object.assign(this, { isShared: true, seated: players, you });
    for (const { player, name } of players) this.#names.set(player, name);
    return [...this.#names.keys()].flatMap((player) => {
      const [had, has] = [seatsOf(player, before), seatsOf(player, players)];
      return had === has ? [] : this.#whereIs(player);
    });
  }

  /** Who sits where, for a listener. */
  get whereabouts() {
    return this.seated.map(({ player }) => this.#whereIs(player));
  }

  /** @param {People["stakes"][number]} stake The first puts the bets that were down in play. */
  noteStake(stake) {
    if (this.stakes.length === 0) this.seated = this.seated.map((each) => ({ ...each, bets: [] }));
    this.stakes.push(stake);
  }

  /** @param {(Owned & { net: number })[]} results Of all the round's bets. */
  tally(results) {
    this.nets.clear();
    for (const { player, net } of results) {
      if (player) this.nets.set(player, (this.nets.get(player) ?? 0) + net);
    }
  }

  /** How many seats have a bet in the round on the felt. */
  get seatsInRound() {
    return new Set(this.stakes.flatMap(({ seat }) => seat ?? [])).size;
  }

  /** @param {number} seat */
  ownerOf(seat) {
    return this.stakes.find((stake) => stake.seat === seat)?.player;
  }

  /** @param {number | undefined} player */
  isYou(player) {
    return player === undefined || player === this.you;
  }

  /** @param {number} seat In the round on the felt. */
  isYours(seat) {
    return this.isYou(this.ownerOf(seat));
  }

  /** @param {Place & Owned} bet A spot that all may bet on keeps its middle for the viewer's. */
  isAside({ seat, player }) {
    return seat === null && !this.isYou(player);
  }

  /** @param {number | undefined} player The name is set apart if it could turn a sentence round. */
  nameOf(player) {
    const name = (player && this.#names.get(player)) || `Player ${player}`;
    return MAY_RUN_LEFT.test(name) ? `\u2068${name}\u2069` : name;
  }

  /** @param {number[]} players */
  list(players) {
    if (players.length > MOST_NAMED) return `${players.length} players`;
    return BOTH.format(players.map((player) => this.nameOf(player)));
  }

  /** @param {number} seat */
  nameOfSeat(seat) {
    if (!this.isShared) return `Seat ${seat}`;
    return `${this.isYours(seat) ? "Your" : `${this.nameOf(this.ownerOf(seat))},`} seat ${seat}`;
  }

  /**
   * @param {Owned} bet
   * @param {string} words About it. They are given its owner's name, unless it is the viewer's.
   */
  credit({ player }, words) {
    return this.isYou(player) ? words : `${this.nameOf(player)}, ${words}`;
  }

  /** @param {number} player */
  #whereIs(player) {
    const who = player === this.you ? "You have" : `${this.nameOf(player)} has`;
    return `${who} ${seatsOf(player, this.seated) || "left the table"}.`;
  }
}

/**
 * @param {number} player
 * @param {SeatedPlayer[]} players
 */
function seatsOf(player, players) {
  const seats = players.find((each) => each.player === player && !each.leaving)?.seats ?? [];
  if (seats.length === 0) return "";
  return `seat${seats.length > 1 ? "s" : ""} ${BOTH.format(seats.map(String))}`;
}
