"""A player's deal or action from request to answer, inside the caller's transaction."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from cutcard.engine.actions import Action
from cutcard.fairness.seeds import Seeds
from cutcard.house.games.catalogue import Catalogue
from cutcard.house.players import player_store
from cutcard.house.tables import idempotency, proofs, round_store, seats, shoes
from cutcard.house.tables.dealing import Dealing, Wager, check_wager
from cutcard.house.tables.idempotency import Attempt, Receipt
from cutcard.house.tables.replies import receipt_for, round_reply
from cutcard.house.tables.round_store import StoredRound
from cutcard.house.tables.seats import Dealt, Seat
from cutcard.house.tables.shared import table_store
from cutcard.house.tables.shared.procedure import Procedure
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.money import FUN


class Deal(NamedTuple):
    game_id: str
    wager: Wager
    currency: str = FUN.code
    client_seed: str = ""
    commitment: str | None = None  # What the player expects, if they say.


class Play:
    """Whatever takes an `Attempt` answers with a `RoundReply` in JSON."""

    def __init__(self, catalogue: Catalogue, dealing: Dealing, procedure: Procedure) -> None:
        self._catalogue, self._procedure = catalogue, procedure
        self.dealing = dealing

    def deal(self, db: Connection, attempt: Attempt, asked: Deal) -> bytes:
        """At the player's private table."""
        if receipt := idempotency.earlier_receipt(db, attempt):
            return self._answer_again(db, attempt, receipt)
        player, wager = player_store.unblocked(db, attempt.player_id), asked.wager
        currency = self._catalogue.currency_for(db, player, asked.currency)
        table = self._catalogue.table_for(db, player, asked.game_id, currency, wager.game_version)
        game = table.rules.game
        table_id, open_id, bettor, shoe, seed = seats.take_place(db, player, currency.code, game.id)
        if open_id:
            raise Refusal("round-open", f"round {open_id} is still open at this table; finish it")
        with self._catalogue.amounts_in(db, currency.code):
            check_wager(db, game, bettor, wager)
        shoe = shoes.to_deal_from(db, table_id, shoe, table.rules, Seeds(seed, asked.client_seed))
        if shoe.rounds_dealt == 0:
            proofs.check_commitment(seed, asked.commitment)
            seed = player_store.renew_server_seed(db, player.id)
        stored, shoe, (bettor,) = self.dealing.start(db, table_id, table, shoe, [(bettor, wager)])
        return _answer(db, attempt, game, Seat(stored, shoe, bettor, seed))

    def act(
        self, db: Connection, attempt: Attempt, round_id: str, step: int, action: Action
    ) -> bytes:
        if receipt := idempotency.earlier_receipt(db, attempt):
            return self._answer_again(db, attempt, receipt)
        seat = seats.find(db, attempt.player_id, round_id)
        dealt, number = Dealt(seat.round, seat.shoe, (seat.bettor,)), seat.bettor.number
        table = table_store.hold(db, seat.round.table_id) if seat.link else None
        if table:  # Others may have acted before it was held.
            is_latest = table.dealt and table.dealt.round.id == round_id
            dealt = table.dealt if table.dealt and is_latest else seats.everyone_in(db, round_id)
        if step != (own_step := len(dealt.round.steps_of(number))):
            raise Refusal("stale-step", f"the round is at step {own_step}; fetch it again")
        if dealt.round.finished:
            raise Refusal("round-over", "the round is over")
        game, action = self.rules_of(db, dealt.round).game, replace(action, player=number)
        with self._catalogue.amounts_in(db, dealt.round.currency):
            if table:
                dealt = self._procedure.act(db, table, action)
            else:
                dealt = self.dealing.advance(db, game, dealt, action)
        return _answer(db, attempt, game, seat.after(dealt))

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

    def open_tables(self, db: Connection, player_id: int, currency: str) -> dict[str, RuleFile]:
        """Where the player has a round open, with the rules and limits that it is pinned to."""
        return {
            game: self.rules_of(db, round_store.find(db, player_id, id))
            for game, id in round_store.open_rounds(db, player_id, currency).items()
        }

    def _answer_again(self, db: Connection, attempt: Attempt, receipt: Receipt) -> bytes:
        seat = seats.find(db, attempt.player_id, receipt.round_ids[0])
        game = self.rules_of(db, seat.round).game
        # A shoe outlasts its open round, so an answer with a retired shoe was of the round's end.
        if not receipt.shoe_retired:
            try:
                then = self.dealing.at_step(game, seat.round, seat.shoe, receipt.step)
            except Refusal:
                raise idempotency.answer_lost() from None
            seat = seat._replace(round=then)
        return round_reply(game, seat, receipt)


def _answer(db: Connection, attempt: Attempt, game: Game, seat: Seat) -> bytes:
    receipt = receipt_for(seat)
    idempotency.keep(db, attempt, receipt)
    return round_reply(game, seat, receipt)
