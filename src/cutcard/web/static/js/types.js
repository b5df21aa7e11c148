// What the pages read of the server's answers, as docs/api.md and docs/tables-api.md describe
// them. Money is in minor units.

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} version
 * @property {Record<string, { name: string, switch: string | null, after_deal: boolean }>} side_bets
 * @property {Limits} limits
 * @property {{ penetration: number }} table
 *
 * @typedef {object} Limits
 * @property {Record<string, { min: number, max: number, step: number }>} bets
 * @property {number} table_max
 * @property {number[]} chips
 *
 * @typedef {{ code: string, decimals: number }} Currency
 * @typedef {{ usual: number, max: number }} DepositSizes
 * @typedef {Pick<Shoe, "size" | "cut_card" | "cards_dealt">} ShoeLevel
 * @typedef {{ game: Game, felt: string, currency: Currency, deposit: DepositSizes | null, shoe: ShoeLevel, table?: string }} Setup
 * @typedef {{ name: string, origins: string[], link: string, token: string | null }} Site
 * @typedef {{ api: string, csrf?: string, player?: number, site?: Site, currency: Currency }} Connection
 * @typedef {{ id: number, currency: string, value: number, count: number, games: string[] }} Grant
 * @typedef {{ balance: number, open_rounds: string[], next_commitment: string }} Me
 * @typedef {{ seat: number | null, bet: string }} Place
 * @typedef {Place & { amount: number, golden_chip?: number }} Bet The chip is named by its grant.
 * @typedef {{ seat: number, bet: string, max: number }} Offer
 *
 * @typedef {{ currency: string, decimals: number, balance: number }} Wallet
 *
 * @typedef {object} Account
 * @property {number} player
 * @property {string | null} name
 * @property {boolean} fresh
 * @property {string | null} recovery_made_at
 * @property {string} stamp
 *
 * @typedef {object} SittingSoFar
 * @property {number | null} seconds
 * @property {number} rounds
 * @property {number} net
 * @property {number | null} ends_in_s
 * @property {number | null} reminder_minutes
 * @property {string} stamp The reminder's.
 *
 * @typedef {object} LossLimit
 * @property {number | null} amount
 * @property {number} lost
 * @property {number | null} left
 * @property {string} stamp
 * @property {string | null} resumes_at
 * @property {string | null} changes_at
 * @property {number | null} changes_to
 *
 * @typedef {Place & { name: string, staked: number, returned: number, golden_chip: boolean, voided: boolean }} PastBet
 *
 * @typedef {object} PastRound
 * @property {string} id
 * @property {string} game
 * @property {string} game_name
 * @property {string} game_version
 * @property {string} finished_at
 * @property {boolean} voided
 * @property {number} staked
 * @property {number} returned
 * @property {PastBet[]} bets
 * @property {(PastHand & { seat: number })[]} hands
 * @property {PastHand} dealer
 *
 * @typedef {object} PastHand
 * @property {string[]} cards
 * @property {number} total
 * @property {string | null} [multiplier]
 * @property {string | null} [ending]
 * @property {number} [free_stakes]
 *
 * @typedef {{ rounds: PastRound[], next: string | null }} PastRounds
 *
 * @typedef {object} Shoe
 * @property {string} commitment
 * @property {string} client_seed
 * @property {string | null} server_seed
 * @property {number} rounds_before
 * @property {number} size
 * @property {number} cut_card
 * @property {number} cards_dealt
 *
 * @typedef {object} Round
 * @property {string} id
 * @property {string} game
 * @property {string} game_version
 * @property {number} step
 * @property {"surrender" | "insurance" | "playing" | "last-call" | "finished"} phase
 * @property {boolean} finished
 * @property {boolean} voided
 * @property {string[]} legal
 * @property {string[]} [free] Those of `legal` that cost nothing.
 * @property {Offer[]} offers
 * @property {(Bet & Owned)[]} bets
 * @property {number} staked
 * @property {number} returned
 * @property {number} balance
 * @property {string} next_commitment
 * @property {Shoe} shoe
 * @property {TableEvent[]} events
 * @property {number} [player] The reader's number, at a shared table.
 * @property {string} [table]
 * @property {Turn[]} [turns]
 *
 * @typedef {{ player?: number }} Owned Only a shared table says whose a bet is.
 * @typedef {{ player: number, seat: number | null, moves: string[] }} Turn
 * @typedef {Pick<Round, "step" | "legal" | "free" | "offers" | "staked">} OwnPart
 * @typedef {OwnPart & { player: number, seats: number[], returned: number }} PlayerPart
 * @typedef {Omit<Round, "balance" | "step" | "player"> & { players: PlayerPart[] }} WatchedRound
 *
 * @typedef {object} SeatedPlayer
 * @property {number} player
 * @property {string} name
 * @property {number[]} seats
 * @property {(Place & { amount: number, golden_chip: boolean })[]} bets Down for the next deal.
 * @property {string | null} decides_by
 * @property {boolean} leaving
 *
 * @typedef {object} SharedTable The stream leaves out `you`, `round` and `refused`.
 * @property {string} id
 * @property {string} game
 * @property {string} currency
 * @property {number} bet_seconds
 * @property {number} decision_seconds
 * @property {string | null} name
 * @property {number} version
 * @property {"betting" | "playing" | "paused" | "closed"} phase
 * @property {boolean} closing
 * @property {string | null} bets_close_at
 * @property {SeatedPlayer[]} players
 * @property {string | null} last_round
 * @property {string} next_commitment
 * @property {number | null} [you]
 * @property {string | null} [round]
 * @property {string | null} [refused]
 * @property {WatchedRound} [play] In the stream, when a change touches the round.
 *
 * @typedef {object} Clock
 * @property {number | null} player Null for the betting clock.
 * @property {number} endsAt On the timeline of `performance.now()`.
 * @property {number} seconds Its full length.
 *
 * @typedef {object} Count
 * @property {number} total
 * @property {boolean} soft
 * @property {string | null} multiplier
 * @property {string[]} multiplier_cards
 *
 * @typedef {{ card: string, times: string }} MultiplierCard
 * @typedef {{ seat: number, hand: number }} AtHand
 * @typedef {{ value: number, kept: boolean }} ChipResult
 * @typedef {{ stake: number, returned: number, golden_chip: ChipResult | null }} Payout
 * @typedef {Place & Owned & Payout & { hand: number | null, reason: string, why: string, line: string | null }} Result
 *
 * @typedef {{
 *   "staked": Place & Owned & { amount: number, golden_chip: number | null },
 *   "free-staked": AtHand & { amount: number },
 *   "multipliers-revealed": { name: string | null, cards: MultiplierCard[] },
 *   "card-dealt": AtHand & { card: string, count: Count },
 *   "dealer-card-dealt": { card: string, count: Count },
 *   "hole-card-dealt": {},
 *   "surrender-offered": { seat: number },
 *   "insurance-offered": { seat: number, amount: number },
 *   "peeked": {},
 *   "decision-asked": AtHand,
 *   "hand-split": AtHand & { counts: [Count, Count] },
 *   "hand-ended": AtHand & { ending: string },
 *   "cards-gathered": { seat: number },
 *   "last-call": { call: string },
 *   "hole-card-shown": { card: string, count: Count },
 *   "dealer-ended": { ending: string },
 *   "settled": Result,
 * }} Events
 */

/**
 * @template {keyof Events} [Type=keyof Events]
 * @typedef {{ [Each in Type]: Events[Each] & { type: Each } }[Type]} TableEvent
 */

export {};
