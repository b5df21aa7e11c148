"""Runs the engine against a player's shoe and wallet, inside the caller's transaction."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce

from sqlalchemy import Connection

from cutcard.engine import ENGINE_VERSION
from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.engine.golden_chip import with_golden_chip
from cutcard.engine.player import deal, play
from cutcard.engine.state import Round
from cutcard.engine.view import View, player_view
from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.seeds import Seeds, commitment
from cutcard.house.games.catalogue import Catalogue
from cutcard.house.games.limit_sheets import SHEET, sheet_of
from cutcard.house.games.limits import check_limits, within_limits
from cutcard.house.memo import Memo
from cutcard.house.mistakes import amounts_in
from cutcard.house.money import golden_chips, loss_limits
from cutcard.house.money.booking import book_events
from cutcard.house.money.golden_chips import ChipBet
from cutcard.house.players import player_store
from cutcard.house.tables import round_store, seats, shoes
from cutcard.house.tables.replies import Report, RoundReply, ShoeReply, Standing
from cutcard.house.tables.round_store import StoredRound
from cutcard.house.tables.seats import Place, Seat
from cutcard.house.tables.shoes import Shoe
from cutcard.house.tables.shown import Shown
from cutcard.rules.cards import Card
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Reveal

# A round's cards and reveal, given the cards and the rounds already dealt from its shoe.
Shuffler = Callable[[Game, Seeds, int, int], tuple[tuple[Card, ...], Reveal]]
MOST_ROUNDS_REMEMBERED = 4096


@dataclass(frozen=True, slots=True)
class Pit:
    catalogue: Catalogue
    shuffler: Shuffler
    # By id and actions, which fix a round. One that is not here is dealt and played again.
    _open: Memo[tuple[str, tuple[str, ...]], Round] = field(
        default_factory=lambda: Memo(MOST_ROUNDS_REMEMBERED)
    )

    def start(
        self,
        db: Connection,
        place: Place,
        rules: RuleFile,
        bets: Sequence[Bet],
        client_seed: str,
        chip: ChipBet | None,
    ) -> Report:
        game, wallet = rules.game, place.wallet
        if open_id := place.open_round_id:
            raise Refusal("round-open", f"round {open_id} is still open at this table; finish it")
        if chip:
            golden_chips.spend(db, wallet, game.id, chip)
        chip_seat = chip.bet.seat if chip else None
        shoe, next_server_seed = _shoe_at(db, place, rules, client_seed)
        round = self._deal(game, shoe, bets)
        check_limits(game, round.bets)
        stored = StoredRound(
            id=round_store.new_id(),
            player_id=wallet.player_id,
            game_id=game.id,
            rule_version=rules.version,
            currency=wallet.currency,
            mode=wallet.mode,
            shoe_id=shoe.id,
            rounds_before=shoe.rounds_dealt,
            cards_before=shoe.cards_dealt,
            bets=round.bets,
            actions=(),
            cards_dealt=round.cards_dealt,
            shown=Shown.of(with_golden_chip(player_view(round), chip_seat)),
            limits=SHEET.dump_python(sheet_of(game), mode="json"),
            chip_grant_id=chip.grant_id if chip else None,
            chip_seat=chip_seat,
        )
        if place.has_loss_limit:
            loss_limits.check_stake(db, wallet, stored.view.staked)
        round_store.add(db, wallet, stored)
        self._remember(stored, round)
        seat = Seat(stored, wallet, shoe, commitment(next_server_seed), place.has_loss_limit)
        return _book(db, game, seat, events_booked=0)

    def act(
        self, db: Connection, player_id: int, round_id: str, step: int, action: Action
    ) -> Report:
        stored, wallet, shoe, *_ = seat = seats.find(db, player_id, round_id)
        game = self.rules_of(db, stored).game
        if step != stored.step:
            raise Refusal("stale-step", f"the round is at step {stored.step}; fetch it again")
        if stored.shown.finished:
            raise Refusal("round-over", "the round is over")
        remembered = self._open.take((stored.id, stored.actions))
        before = remembered or self._replay(game, shoe, stored, step)
        with amounts_in(self.catalogue.currency(db, wallet.currency)):
            round = play(before, action)
            check_limits(game, round.bets)
            if seat.has_loss_limit:
                loss_limits.check_stake(db, wallet, round.staked - before.staked)
            stored = replace(
                stored,
                actions=(*stored.actions, str(action)),
                cards_dealt=round.cards_dealt,
                shown=Shown.of(with_golden_chip(player_view(round), stored.chip_seat)),
            )
            round_store.save(db, stored)
            self._remember(stored, round)
            return _book(db, game, seat._replace(stored=stored), events_booked=len(before.events))

    def show(self, db: Connection, player_id: int, round_id: str) -> RoundReply:
        seat = seats.find(db, player_id, round_id)
        return _report(self.rules_of(db, seat.stored).game, seat).as_reply()

    def view_at(self, db: Connection, stored: StoredRound, step: int) -> View:
        """What the player saw once this many actions had been taken."""
        if step == stored.step:
            return stored.view
        game, shoe = self.rules_of(db, stored).game, shoes.find(db, stored.shoe_id)
        shoe = replace(shoe, cards_dealt=stored.cards_before, rounds_dealt=stored.rounds_before)
        round = self._replay(game, shoe, stored, step)
        return with_golden_chip(player_view(round), stored.chip_seat)

    def rules_of(self, db: Connection, stored: StoredRound) -> RuleFile:
        return self.catalogue.bound(db, stored.rule_version, stored.limits)

    def _remember(self, stored: StoredRound, round: Round) -> None:
        if not round.finished:
            self._open.keep((stored.id, stored.actions), round)

    def _replay(self, game: Game, shoe: Shoe, stored: StoredRound, step: int) -> Round:
        """An older release's round goes on only if this one deals and plays it as was shown."""

        def replayed() -> Round:
            return reduce(play, stored.actions[:step], self._deal(game, shoe, stored.bets))

        if (stored.engine_version, shoe.shuffle_version) == (ENGINE_VERSION, SHUFFLE_VERSION):
            return replayed()
        if stored.engine_version <= ENGINE_VERSION and shoe.shuffle_version <= SHUFFLE_VERSION:
            with suppress(Refusal):
                round = replayed()
                events = with_golden_chip(player_view(round), stored.chip_seat).events
                if events == stored.view.events[: len(events) if step < stored.step else None]:
                    return round
        raise Refusal(
            "other-engine",
            "this round was dealt by another version of cutcard, which may play it differently; "
            "ask the house to void it and return your stakes",
        )

    def _deal(self, game: Game, shoe: Shoe, bets: Sequence[Bet]) -> Round:
        """A shoe moves on only when its round ends, so this also replays an open round."""
        cards, reveal = self.shuffler(game, shoe.seeds, shoe.cards_dealt, shoe.rounds_dealt)
        return deal(game, bets, cards, reveal)


def _shoe_at(db: Connection, place: Place, rules: RuleFile, client_seed: str) -> tuple[Shoe, bytes]:
    """The shoe to deal from, and the server seed that then waits for the next."""
    if place.shoe and place.shoe.was_made_for(rules):
        return place.shoe, place.next_server_seed
    if place.shoe:
        shoes.retire(db, place.shoe.id)
    fresh = shoes.shuffle_up(db, place.wallet, rules, Seeds(place.next_server_seed, client_seed))
    return fresh, player_store.renew_server_seed(db, place.wallet.player_id)


def _book(db: Connection, game: Game, seat: Seat, events_booked: int) -> Report:
    stored, wallet, shoe, *_ = seat
    wallet = book_events(db, wallet, stored, events_booked, seat.has_loss_limit)
    if stored.view.finished:
        shoe = shoes.discard_round(db, shoe, game, stored.cards_dealt)
    return _report(game, seat._replace(wallet=wallet, shoe=shoe))


def _report(game: Game, seat: Seat) -> Report:
    stored, wallet, shoe, next_commitment, _ = seat
    shown, view = stored.shown, stored.view
    if (offers := within_limits(game, view.bets, view.offers)) != view.offers:
        shown = Shown.of(replace(view, offers=offers))
    standing = Standing(
        id=stored.id,
        game=stored.game_id,
        game_version=stored.rule_version,
        step=stored.step,
        currency=wallet.currency,
        balance=wallet.balance_minor,
        next_commitment=next_commitment,
        voided=stored.voided,
        shoe=ShoeReply(
            commitment=commitment(shoe.seeds.server),
            client_seed=shoe.seeds.client,
            server_seed=shoe.shown_seed,
            rounds_before=stored.rounds_before,
            size=game.shoe_size,
            cut_card=game.cut_card,
            cards_dealt=stored.cards_before + stored.cards_dealt,
        ),
    )
    return Report(shown, standing)
