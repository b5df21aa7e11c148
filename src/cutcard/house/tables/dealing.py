"""Takes a round through the engine and into the books, at a private table or a shared one."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from threading import Lock
from typing import NamedTuple

from cachetools import FIFOCache
from sqlalchemy import Connection

from cutcard.engine import ENGINE_VERSION
from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet, opening_bets
from cutcard.engine.events import Event, Settled
from cutcard.engine.golden_chip import chip_seats, with_golden_chips
from cutcard.engine.player import deal, play
from cutcard.engine.state import Round
from cutcard.engine.view import View, player_view
from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.seeds import Seeds
from cutcard.house.games.catalogue import Table
from cutcard.house.games.limits import check_limits
from cutcard.house.money import golden_chips, ledger, loss_limits
from cutcard.house.money.booking import Bettor, book_events
from cutcard.house.money.golden_chips import ChipBet
from cutcard.house.storage.schema import now
from cutcard.house.tables import round_store, shoes
from cutcard.house.tables.round_store import StoredRound, StoredView
from cutcard.house.tables.seats import Dealt
from cutcard.house.tables.shoes import Shoe
from cutcard.rules.cards import Card
from cutcard.rules.errors import Refusal
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal

# A round's cards and reveal, given the cards and the rounds already dealt from its shoe.
Shuffler = Callable[[Game, Seeds, int, int], tuple[tuple[Card, ...], Reveal]]
MOST_ROUNDS_REMEMBERED = 4096

# These stake nothing more and draw no card. A player who is awaited always has one of them.
_PASSES = ("decline-all", "stand", "no-more-bets", "play-on")


class Wager(NamedTuple):
    """One player's opening bets."""

    bets: Sequence[Bet]
    chip: ChipBet | None = None
    game_version: str | None = None  # What the player expects, if they say.


def check_wager(db: Connection, game: Game, bettor: Bettor, wager: Wager) -> None:
    if wager.chip:
        golden_chips.check(db, bettor.wallet, game.id, wager.chip)
    check_limits(game, opening_bets(game, wager.bets))
    cash = sum(bet.amount for bet in wager.bets) - (wager.chip.bet.amount if wager.chip else 0)
    if bettor.has_loss_limit:
        loss_limits.check_stake(db, bettor.wallet, cash)
    ledger.check_covers(bettor.wallet, cash)


def pass_among(moves: Collection[str]) -> str:
    """What the house says for a player who does not answer."""
    return next(name for name in _PASSES if name in moves)


class Dealing:
    def __init__(self, shuffler: Shuffler) -> None:
        self._shuffler = shuffler
        # By id, after these actions. One that is not here is dealt and played again.
        self._open: FIFOCache[str, tuple[tuple[str, ...], Round]] = FIFOCache(
            MOST_ROUNDS_REMEMBERED
        )
        self._lock = Lock()

    def start(
        self,
        db: Connection,
        table_id: int,
        table: Table,
        shoe: Shoe,
        wagers: Sequence[tuple[Bettor, Wager]],
    ) -> Dealt:
        """The wagers have been through `check_wager`."""
        game, bettors = table.rules.game, tuple(_staking(db, *each) for each in wagers)
        bets = (replace(bet, player=who.number) for who, wager in wagers for bet in wager.bets)
        cards = self._shuffler(game, shoe.seeds, shoe.cards_dealt, shoe.rounds_dealt)
        round = deal(game, bets, *cards)
        stored = StoredRound(
            id=round_store.new_id(),
            table_id=table_id,
            game_id=game.id,
            currency=bettors[0].wallet.currency,
            mode=bettors[0].wallet.mode,
            rule_version=table.rules.version,
            sheet_id=table.sheet_id,
            shoe_id=shoe.id,
            rounds_before=shoe.rounds_dealt,
            cards_before=shoe.cards_dealt,
            bets=round.bets,
            actions=(),
            cards_dealt=round.cards_dealt,
            shown=StoredView.of(_view(round, _chip_seats(bettors))),
            created_at=now(),
            finished=round.finished,
        )
        round_store.add(db, stored, map(_part, bettors))
        return self._book(db, Dealt(stored, shoe, bettors), round, events_booked=0)

    def advance(self, db: Connection, game: Game, dealt: Dealt, action: Action) -> Dealt:
        stored, shoe, bettors = dealt
        before = self._recall(stored) or self._replay(game, stored, shoe, stored.step)
        round = play(before, action)
        if action.amount is not None:
            check_limits(game, round.bets)
        acting = next(each for each in bettors if each.number == action.player)
        if acting.has_loss_limit:
            loss_limits.check_stake(db, acting.wallet, round.staked - before.staked)
        view, actions = _view(round, _chip_seats(bettors)), (*stored.actions, str(action))
        stored = stored.showing(view, actions=actions, cards_dealt=round.cards_dealt)
        round_store.save(db, stored)
        return self._book(db, Dealt(stored, shoe, bettors), round, len(before.events))

    def at_step(self, game: Game, stored: StoredRound, shoe: Shoe, step: int) -> StoredRound:
        """As it stood once this many actions had been taken, and before any void."""
        if step == stored.step and not stored.voided:
            return stored
        round, actions = self._replay(game, stored, shoe, step), stored.actions[:step]
        view = _view(round, chip_seats(stored.view))
        return stored.showing(view, actions=actions, cards_dealt=round.cards_dealt, voided=False)

    def _book(self, db: Connection, dealt: Dealt, round: Round, events_booked: int) -> Dealt:
        stored, shoe, bettors = dealt
        bettors = book_events(db, stored, bettors, events_booked)
        if round.finished:
            shoe = shoes.discard_round(db, shoe, round.game, round.cards_dealt)
        else:
            with self._lock:
                self._open[stored.id] = stored.actions, round
        return Dealt(stored, shoe, bettors)

    def _recall(self, stored: StoredRound) -> Round | None:
        """Other workers may have played on since, and what this one played may be rolled back."""
        with self._lock:
            actions, round = self._open.pop(stored.id, ((), None))
        if round is None or stored.actions[: len(actions)] != actions:
            return None
        return reduce(play, stored.actions[len(actions) :], round)

    def _replay(self, game: Game, stored: StoredRound, shoe: Shoe, step: int) -> Round:
        """An older release's round counts only if this one deals and plays it as was shown."""

        def replayed() -> Round:
            cards = self._shuffler(game, shoe.seeds, stored.cards_before, stored.rounds_before)
            return reduce(play, stored.actions[:step], deal(game, stored.bets, *cards))

        if (stored.engine_version, shoe.shuffle_version) == (ENGINE_VERSION, SHUFFLE_VERSION):
            return replayed()
        if stored.engine_version <= ENGINE_VERSION and shoe.shuffle_version <= SHUFFLE_VERSION:
            with suppress(Refusal):
                round = replayed()
                events = _unworded(_view(round, chip_seats(stored.view)))
                is_last = step == stored.step and not stored.voided
                if events == _unworded(stored.view)[: None if is_last else len(events)]:
                    return round
        raise Refusal(
            "other-engine",
            "this round was dealt by another version of cutcard, which may play it differently; "
            "ask the house to void it and return your stakes",
        )


def _staking(db: Connection, bettor: Bettor, wager: Wager) -> Bettor:
    if not (chip := wager.chip):
        return bettor
    golden_chips.spend(db, chip.grant_id)
    return bettor._replace(chip_grant_id=chip.grant_id, chip_seat=chip.bet.seat)


def _part(bettor: Bettor) -> dict[str, object]:
    return {
        "player_id": bettor.wallet.player_id,
        "number": bettor.number,
        "chip_grant_id": bettor.chip_grant_id,
        "chip_seat": bettor.chip_seat,
    }


def _chip_seats(bettors: Sequence[Bettor]) -> list[int]:
    return [each.chip_seat for each in bettors if each.chip_seat]


def _view(round: Round, chips_on: Collection[int]) -> View:
    return with_golden_chips(player_view(round), chips_on)


def _unworded(view: View) -> list[Event]:
    return [replace(each, why="") if isinstance(each, Settled) else each for each in view.events]
