"""A deal or an action from start to finish, inside the caller's transaction."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from threading import Lock
from typing import NamedTuple

from cachetools import FIFOCache
from sqlalchemy import Connection

from cutcard.engine import ENGINE_VERSION
from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.engine.events import Event, Settled
from cutcard.engine.golden_chip import with_golden_chip
from cutcard.engine.player import deal, play
from cutcard.engine.state import Round
from cutcard.engine.view import View, player_view
from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.seeds import Seeds
from cutcard.house.games.catalogue import Catalogue, Table
from cutcard.house.games.limits import check_limits
from cutcard.house.money import golden_chips, loss_limits
from cutcard.house.money.booking import book_events
from cutcard.house.money.golden_chips import ChipBet
from cutcard.house.players import player_store
from cutcard.house.storage.schema import now
from cutcard.house.tables import idempotency, proofs, round_store, seats, shoes
from cutcard.house.tables.idempotency import Attempt, Receipt
from cutcard.house.tables.replies import receipt_for, round_reply
from cutcard.house.tables.round_store import StoredRound, StoredView
from cutcard.house.tables.seats import Place, Seat
from cutcard.house.tables.shoes import Shoe
from cutcard.rules.cards import Card
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.money import FUN
from cutcard.rules.multipliers import Reveal

# A round's cards and reveal, given the cards and the rounds already dealt from its shoe.
Shuffler = Callable[[Game, Seeds, int, int], tuple[tuple[Card, ...], Reveal]]
MOST_ROUNDS_REMEMBERED = 4096


class Deal(NamedTuple):
    game_id: str
    bets: Sequence[Bet]
    currency: str = FUN.code
    client_seed: str = ""
    chip: ChipBet | None = None
    game_version: str | None = None  # These two are what the player expects, if they say.
    commitment: str | None = None


class Play:
    """Whatever takes an `Attempt` answers with a `RoundReply` in JSON."""

    def __init__(self, catalogue: Catalogue, shuffler: Shuffler) -> None:
        self._catalogue = catalogue
        self._shuffler = shuffler
        # By id and actions, which fix a round. One that is not here is dealt and played again.
        self._open: FIFOCache[tuple[str, tuple[str, ...]], Round] = FIFOCache(
            MOST_ROUNDS_REMEMBERED
        )
        self._lock = Lock()

    def deal(self, db: Connection, attempt: Attempt, asked: Deal) -> bytes:
        if receipt := idempotency.earlier_receipt(db, attempt):
            return self._answer_again(db, attempt, receipt)
        player = player_store.unblocked(db, attempt.player_id)
        currency = self._catalogue.currency_for(db, player, asked.currency)
        table = self._catalogue.table_for(db, player, asked.game_id, currency, asked.game_version)
        place = seats.take_place(db, player, currency.code, table.rules.game.id)
        try:
            seat = self._start(db, place, table, asked)
        except Refusal as refusal:
            raise refusal.written_by(currency.write) from None
        proofs.check_commitment(seat, asked.commitment)
        return _answer(db, attempt, table.rules.game, seat)

    def act(
        self, db: Connection, attempt: Attempt, round_id: str, step: int, action: Action
    ) -> bytes:
        if receipt := idempotency.earlier_receipt(db, attempt):
            return self._answer_again(db, attempt, receipt)
        seat = seats.find(db, attempt.player_id, round_id)
        if step != seat.round.step:
            raise Refusal("stale-step", f"the round is at step {seat.round.step}; fetch it again")
        if seat.round.finished:
            raise Refusal("round-over", "the round is over")
        game = self.rules_of(db, seat.round).game
        try:
            seat = self._advance(db, game, seat, action)
        except Refusal as refusal:
            currency = self._catalogue.currency(db, seat.round.currency)
            raise refusal.written_by(currency.write) from None
        return _answer(db, attempt, game, seat)

    def retire_shoe(self, db: Connection, attempt: Attempt, round_id: str) -> bytes:
        if receipt := idempotency.earlier_receipt(db, attempt):
            return self._answer_again(db, attempt, receipt)
        proofs.retire_shoe(db, attempt.player_id, round_id)
        seat = seats.find(db, attempt.player_id, round_id)
        return _answer(db, attempt, self.rules_of(db, seat.round).game, seat)

    def show(self, db: Connection, player_id: int, round_id: str) -> bytes:
        seat = seats.find(db, player_id, round_id)
        return round_reply(self.rules_of(db, seat.round).game, seat, receipt_for(seat))

    def rules_of(self, db: Connection, stored: StoredRound) -> RuleFile:
        return self._catalogue.bound(db, stored.rule_version, stored.sheet_id)

    def at_step(self, game: Game, seat: Seat, step: int) -> StoredRound:
        """As it stood once this many actions had been taken, and before any void."""
        stored = seat.round
        if step == stored.step and not stored.voided:
            return stored
        round, actions = self._replay(game, seat, step), stored.actions[:step]
        view = _view(round, stored.chip_seat)
        return stored.showing(view, actions=actions, cards_dealt=round.cards_dealt, voided=False)

    def _start(self, db: Connection, place: Place, table: Table, asked: Deal) -> Seat:
        game, wallet, chip = table.rules.game, place.wallet, asked.chip
        if open_id := place.open_round_id:
            raise Refusal("round-open", f"round {open_id} is still open at this table; finish it")
        if chip:
            golden_chips.spend(db, wallet, game.id, chip)
        chip_seat = chip.bet.seat if chip else None
        shoe, next_server_seed = _shoe_at(db, place, table.rules, asked.client_seed)
        cards = self._shuffler(game, shoe.seeds, shoe.cards_dealt, shoe.rounds_dealt)
        round = deal(game, asked.bets, *cards)
        check_limits(game, round.bets)
        stored = StoredRound(
            id=round_store.new_id(),
            player_id=wallet.player_id,
            table_id=place.table_id,
            game_id=game.id,
            currency=wallet.currency,
            mode=wallet.mode,
            rule_version=table.rules.version,
            sheet_id=table.sheet_id,
            shoe_id=shoe.id,
            rounds_before=shoe.rounds_dealt,
            cards_before=shoe.cards_dealt,
            bets=round.bets,
            actions=(),
            cards_dealt=round.cards_dealt,
            shown=StoredView.of(_view(round, chip_seat)),
            created_at=now(),
            finished=round.finished,
            chip_grant_id=chip.grant_id if chip else None,
            chip_seat=chip_seat,
        )
        if place.has_loss_limit:
            loss_limits.check_stake(db, wallet, stored.view.staked)
        round_store.add(db, stored)
        seat = Seat(stored, wallet, shoe, next_server_seed, place.has_loss_limit)
        return self._book(db, seat, round, events_booked=0)

    def _advance(self, db: Connection, game: Game, seat: Seat, action: Action) -> Seat:
        stored = seat.round
        with self._lock:
            remembered = self._open.pop((stored.id, stored.actions), None)
        before = remembered or self._replay(game, seat, stored.step)
        round = play(before, action)
        if action.amount is not None:
            check_limits(game, round.bets)
        if seat.has_loss_limit:
            loss_limits.check_stake(db, seat.wallet, round.staked - before.staked)
        view, actions = _view(round, stored.chip_seat), (*stored.actions, str(action))
        stored = stored.showing(view, actions=actions, cards_dealt=round.cards_dealt)
        round_store.save(db, stored)
        return self._book(db, seat._replace(round=stored), round, len(before.events))

    def _book(self, db: Connection, seat: Seat, round: Round, events_booked: int) -> Seat:
        stored, wallet, shoe, _, has_loss_limit = seat
        wallet = book_events(db, wallet, stored, events_booked, has_loss_limit)
        if round.finished:
            shoe = shoes.discard_round(db, shoe, round.game, round.cards_dealt)
        else:
            with self._lock:
                self._open[stored.id, stored.actions] = round
        return seat._replace(wallet=wallet, shoe=shoe)

    def _answer_again(self, db: Connection, attempt: Attempt, receipt: Receipt) -> bytes:
        seat = seats.find(db, attempt.player_id, receipt.round_ids[0])
        game = self.rules_of(db, seat.round).game
        # A shoe outlasts its open round, so an answer with a retired shoe was of the round's end.
        if not receipt.shoe_retired:
            try:
                seat = seat._replace(round=self.at_step(game, seat, receipt.step))
            except Refusal:
                raise idempotency.answer_lost() from None
        return round_reply(game, seat, receipt)

    def _replay(self, game: Game, seat: Seat, step: int) -> Round:
        """An older release's round counts only if this one deals and plays it as was shown."""
        stored, shoe = seat.round, seat.shoe

        def replayed() -> Round:
            cards = self._shuffler(game, shoe.seeds, stored.cards_before, stored.rounds_before)
            return reduce(play, stored.actions[:step], deal(game, stored.bets, *cards))

        if (stored.engine_version, shoe.shuffle_version) == (ENGINE_VERSION, SHUFFLE_VERSION):
            return replayed()
        if stored.engine_version <= ENGINE_VERSION and shoe.shuffle_version <= SHUFFLE_VERSION:
            with suppress(Refusal):
                round = replayed()
                events = _unworded(_view(round, stored.chip_seat))
                is_last = step == stored.step and not stored.voided
                if events == _unworded(stored.view)[: None if is_last else len(events)]:
                    return round
        raise Refusal(
            "other-engine",
            "this round was dealt by another version of cutcard, which may play it differently; "
            "ask the house to void it and return your stakes",
        )


def _answer(db: Connection, attempt: Attempt, game: Game, seat: Seat) -> bytes:
    receipt = receipt_for(seat)
    idempotency.keep(db, attempt, receipt)
    return round_reply(game, seat, receipt)


def _shoe_at(db: Connection, place: Place, rules: RuleFile, client_seed: str) -> tuple[Shoe, bytes]:
    """The shoe to deal from, and the server seed that then waits for the next."""
    if place.shoe and place.shoe.was_made_for(rules):
        return place.shoe, place.next_server_seed
    if place.shoe:
        shoes.retire(db, place.shoe.id)
    fresh = shoes.shuffle_up(db, place.table_id, rules, Seeds(place.next_server_seed, client_seed))
    return fresh, player_store.renew_server_seed(db, place.wallet.player_id)


def _view(round: Round, chip_seat: int | None) -> View:
    view = player_view(round)
    return with_golden_chip(view, chip_seat) if chip_seat else view


def _unworded(view: View) -> list[Event]:
    return [replace(each, why="") if isinstance(each, Settled) else each for each in view.events]
