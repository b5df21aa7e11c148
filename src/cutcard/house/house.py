"""What a player can ask of the house. Each method is one transaction, or an errand for one."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial

from pydantic import TypeAdapter
from sqlalchemy import Connection

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.fairness.shuffle import shuffle_for_round
from cutcard.house.auth.tokens import hashed
from cutcard.house.games.catalogue import Catalogue, Table, released_table
from cutcard.house.games.features import Features, features_of
from cutcard.house.memo import Memo
from cutcard.house.mistakes import amounts_in
from cutcard.house.money import chip_tables, golden_chips, ledger, wallets
from cutcard.house.money.golden_chips import ChipBet, GoldenChips
from cutcard.house.money.ledger import Kind, Mode, Transfer
from cutcard.house.money.wallets import PlayMoney
from cutcard.house.office import audit_log
from cutcard.house.office.games.versions import adopt_files
from cutcard.house.players import player_store, sign_outs
from cutcard.house.players.player_store import Player
from cutcard.house.players.sign_outs import Ending
from cutcard.house.storage.database import Database
from cutcard.house.storage.group_commit import Errand
from cutcard.house.storage.health import Health
from cutcard.house.storage.prepared import LookUp
from cutcard.house.tables import abandoned, coaching, lab_tables, proofs, round_store, seats, shoes
from cutcard.house.tables.idempotency import Attempt, SignedOut, once
from cutcard.house.tables.play import Pit, Shuffler
from cutcard.house.tables.replies import Guest, Me, RoundReply, WalletReply
from cutcard.rules.errors import Refusal
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.money import FUN, Currency
from cutcard.studies.coach.observation import Observation

_MOST_TOKENS_REMEMBERED = 100_000

_ME = TypeAdapter(Me)
_ROUND = TypeAdapter(RoundReply)


class House:
    """Methods that take an `Attempt` answer in JSON, because a repeat gets the stored bytes."""

    def __init__(
        self, database: Database, games: Iterable[RuleFile], shuffler: Shuffler = shuffle_for_round
    ) -> None:
        self.database = database
        self.health = Health(database)
        self.catalogue = Catalogue(games)
        self._pit = Pit(self.catalogue, shuffler)
        self._issued: Memo[bytes, int] = Memo(_MOST_TOKENS_REMEMBERED)
        database.migrate()
        with database.writing() as db:
            adopt_files(db, self.catalogue)
            golden_chips.sweep(db)
            audit_log.index_the_rest(db)

    def welcome_guest(self) -> Guest:
        with self.database.writing(queue="guests") as db:
            player = player_store.find(db, player_store.create(db, Mode.PRODUCTION))
            wallet = wallets.opened(db, player, FUN.code)
            return Guest(
                player_store.issue_token(db, player.id), wallet.currency, wallet.balance_minor
            )

    def identify(self, token: str) -> int | None:
        with self.database.reading() as db:
            player_id = player_store.identify(db, token)
        if player_id is None:
            self._issued.take(hashed(token))
        return player_id and self._issued.keep(hashed(token), player_id)

    def ending_of(self, token: str) -> Ending | None:
        """Why it was signed out, if it was."""
        with self.database.reading() as db:
            return sign_outs.ending_of(db, token)

    def issued_to(self, token: str) -> int | None:
        """From memory. It may have been revoked since, so send it along in the `Attempt`."""
        return self._issued.get(hashed(token))

    def currencies(self, player_id: int | None) -> list[Currency]:
        with self.database.reading() as db:
            return self.catalogue.currencies_for(db, _player(db, player_id))

    def currency(self, player_id: int | None, code: str) -> Currency:
        with self.database.reading() as db:
            return self.catalogue.currency_for(db, _player(db, player_id), code)

    def tables(self, currency: Currency) -> dict[str, Table]:
        """What is in production, by game."""
        with self.database.reading() as db:
            return self.catalogue.released(db, currency.code)

    def open_tables(self, player_id: int, currency: Currency = FUN) -> dict[str, RuleFile]:
        """Where the player has a round open, with the rules and limits that it is pinned to."""
        with self.database.reading() as db:
            return {
                game: self._pit.rules_of(db, round_store.find(db, player_id, id))
                for game, id in round_store.open_rounds(db, player_id, currency.code).items()
            }

    def rules_at_table(
        self, player_id: int, game_id: str, code: str, version: str | None
    ) -> RuleFile:
        """Those of the round that the player has open there, or else of the next."""
        currency = self.currency(player_id, code)
        pinned = self.open_tables(player_id, currency).get(game_id)
        if pinned and version in (None, pinned.version):
            return pinned
        with self.database.reading() as db:
            return self._next_rules(
                db, player_store.find(db, player_id), game_id, currency, version
            )

    def features(self, game_id: str) -> Features:
        with self.database.reading() as db:
            return features_of(db, game_id)

    def cards_dealt(self, player_id: int, currency: Currency, rules: RuleFile) -> int:
        """From the player's shoe at this table, in the rounds that are over."""
        with self.database.reading() as db:
            return shoes.cards_dealt(db, player_id, currency.code, rules)

    def me(self, player_id: int, currency: str = FUN.code) -> Me:
        with self.database.reading() as db:
            known = self.catalogue.currency_for(db, player_store.find(db, player_id), currency)
            return _me(db, player_id, known)

    def wallets(self, player_id: int) -> list[WalletReply]:
        with self.database.reading() as db:
            return [
                WalletReply(each.code, each.decimals, wallets.balance(db, player_id, each.code))
                for each in self.catalogue.currencies_for(db, player_store.find(db, player_id))
            ]

    def play_money(self, currency: Currency) -> PlayMoney:
        with self.database.reading() as db:
            return wallets.play_money(db, currency.code)

    def golden_chips(self, player_id: int) -> list[GoldenChips]:
        with self.database.reading() as db:
            return chip_tables.usable_by(db, self.catalogue, player_id)

    def deposit(
        self, player_id: int, attempt: Attempt, amount_minor: int, currency: str = FUN.code
    ) -> bytes:
        def work(db: Connection, player: Player, currency: Currency) -> bytes:
            most = wallets.play_money(db, currency.code).most_deposit_minor
            if not 0 < amount_minor <= most:
                sentence = "a deposit is from {min} to {max}"
                raise Refusal("bad-deposit", sentence, min=1, max=most)
            wallet = wallets.opened(db, player, currency.code)
            ledger.post(db, wallet, [Transfer(Kind.DEPOSIT, amount_minor)])
            return _ME.dump_json(_me(db, player_id, currency))

        return self._unless_blocked(player_id, attempt, currency, work).alone(self.database)

    def start_round(
        self,
        player_id: int,
        attempt: Attempt,
        game_id: str,
        bets: Sequence[Bet],
        client_seed: str = "",
        game_version: str | None = None,
        currency: str = FUN.code,
        chip: ChipBet | None = None,
        commitment: str | None = None,
    ) -> Errand:
        def work(db: Connection, player: Player, currency: Currency) -> bytes:
            rules = self._next_rules(db, player, game_id, currency, game_version)
            place = seats.take_place(db, player, currency.code, rules.game.id)
            report = self._pit.start(db, place, rules, bets, client_seed, chip)
            proofs.check_commitment(report.standing.shoe, commitment)
            return report.as_json()

        table = released_table(game_id, currency)
        place = seats.before_round(player_id, currency, game_id)
        return self._unless_blocked(player_id, attempt, currency, work, table, place)

    def act(
        self, player_id: int, attempt: Attempt, round_id: str, step: int, action: Action
    ) -> Errand:
        def work(db: Connection, _: Player) -> bytes:
            return self._pit.act(db, player_id, round_id, step, action).as_json()

        return self._once(player_id, attempt, work, seats.in_round(player_id, round_id))

    def retire_shoe(self, player_id: int, attempt: Attempt, round_id: str) -> bytes:
        def work(db: Connection, _: Player) -> bytes:
            proofs.retire_shoe(db, player_id, round_id)
            return _ROUND.dump_json(self._pit.show(db, player_id, round_id))

        return self._once(player_id, attempt, work).alone(self.database)

    def stand_abandoned(self, player_id: int, round_id: str, untouched_since: datetime) -> bool:
        with self.database.writing(player_id) as db:
            return abandoned.stand(db, self._pit, player_id, round_id, untouched_since)

    def round(self, player_id: int, round_id: str) -> RoundReply:
        with self.database.reading() as db:
            return self._pit.show(db, player_id, round_id)

    def sight(
        self, player_id: int, round_id: str, step: int | None
    ) -> tuple[RuleFile, Observation]:
        with self.database.reading() as db:
            return coaching.sight_of(db, self._pit, player_id, round_id, step)

    def _next_rules(
        self, db: Connection, player: Player, game_id: str, currency: Currency, version: str | None
    ) -> RuleFile:
        if player.mode is Mode.PRODUCTION:
            return self.catalogue.on_offer(db, game_id, currency.code, version)
        if player.mode is Mode.LAB:
            return lab_tables.rules_of(db, self.catalogue, player.id, game_id)
        return self.catalogue.in_preview(db, game_id, currency.code, version)

    def _unless_blocked(
        self,
        player_id: int,
        attempt: Attempt,
        code: str,
        work: Callable[[Connection, Player, Currency], bytes],
        *look_ups: LookUp,
    ) -> Errand:
        """A blocked player can still finish a round, so that no stake is stranded."""

        def checked(db: Connection, player: Player) -> bytes:
            if player.blocked:
                raise Refusal("player-blocked", f"the house has blocked player {player_id}")
            currency = self.catalogue.currency_for(db, player, code)
            with amounts_in(currency):
                return work(db, player, currency)

        return self._once(player_id, attempt, checked, *look_ups)

    def _once(
        self,
        player_id: int,
        attempt: Attempt,
        work: Callable[[Connection, Player], bytes],
        *look_ups: LookUp,
    ) -> Errand:
        def unless_repeated(db: Connection) -> bytes:
            try:
                return once(db, player_id, attempt, partial(work, db))
            except SignedOut:
                self._issued.take(hashed(attempt.token or ""))
                raise

        return Errand(player_id, unless_repeated, (attempt.made_before(player_id), *look_ups))


def _player(db: Connection, player_id: int | None) -> Player | None:
    return None if player_id is None else player_store.find(db, player_id)


def _me(db: Connection, player_id: int, currency: Currency) -> Me:
    open_rounds = sorted(round_store.open_rounds(db, player_id, currency.code).values())
    balance = wallets.balance(db, player_id, currency.code)
    return Me(currency.code, balance, open_rounds, player_store.next_commitment(db, player_id))
