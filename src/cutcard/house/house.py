"""What a player can ask of the house. Each method is one transaction."""

from collections.abc import Callable, Iterable, Sequence

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.fairness.shuffle import shuffle_for_round
from cutcard.house import ledger, players, round_store
from cutcard.house.catalogue import Catalogue
from cutcard.house.database import Database
from cutcard.house.idempotency import Attempt, once
from cutcard.house.ledger import Kind, Mode, Transfer, Wallet
from cutcard.house.pit import Pit, Shuffler
from cutcard.house.replies import Guest, Me, RoundReply
from cutcard.house.schema import rule_versions
from cutcard.rules.errors import Refusal
from cutcard.rules.money import FUN
from cutcard.rules.rule_file import RuleFile

OPENING_BALANCE_MINOR = 100_000
MAX_DEPOSIT_MINOR = 10_000_000

_ME = TypeAdapter(Me)
_ROUND = TypeAdapter(RoundReply)


class House:
    """Methods that take an `Attempt` answer in JSON, because a repeat gets the stored bytes."""

    def __init__(
        self, database: Database, games: Iterable[RuleFile], shuffler: Shuffler = shuffle_for_round
    ) -> None:
        self.database = database
        self.catalogue = Catalogue(games)
        self._pit = Pit(self.catalogue, shuffler)
        database.migrate()
        with database.writing() as db:
            self.catalogue.store(db)

    def check_health(self) -> None:
        with self.database.reading() as db:
            db.execute(select(rule_versions.c.version).limit(1)).one()

    def welcome_guest(self) -> Guest:
        with self.database.writing() as db:
            player_id = players.create(db, Mode.PRODUCTION)
            token = players.issue_token(db, player_id)
            wallet = ledger.open_wallet(db, player_id, FUN.code, Mode.PRODUCTION)
            wallet = ledger.post(db, wallet, [Transfer(Kind.DEPOSIT, OPENING_BALANCE_MINOR)])
        return Guest(token, wallet.currency, wallet.balance_minor)

    def identify(self, token: str) -> int | None:
        with self.database.reading() as db:
            return players.identify(db, token)

    def me(self, player_id: int) -> Me:
        with self.database.reading() as db:
            return _me(db, _wallet(db, player_id))

    def deposit(self, player_id: int, attempt: Attempt, amount_minor: int) -> bytes:
        def work(db: Connection) -> bytes:
            if not 0 < amount_minor <= MAX_DEPOSIT_MINOR:
                sentence = "a deposit is from {min} to {max}"
                raise Refusal("bad-deposit", sentence, min=1, max=MAX_DEPOSIT_MINOR)
            wallet = ledger.post(db, _wallet(db, player_id), [Transfer(Kind.DEPOSIT, amount_minor)])
            return _ME.dump_json(_me(db, wallet))

        return self._once(player_id, attempt, work)

    def start_round(
        self,
        player_id: int,
        attempt: Attempt,
        game_id: str,
        bets: Sequence[Bet],
        client_seed: str = "",
        game_version: str | None = None,
    ) -> bytes:
        def work(db: Connection) -> bytes:
            rules = self.catalogue.current(game_id)
            if game_version not in (None, rules.version):
                raise Refusal("rules-changed", "this game's rules have changed; load them again")
            reply = self._pit.start(db, _wallet(db, player_id), rules, bets, client_seed)
            return _ROUND.dump_json(reply)

        return self._once(player_id, attempt, work)

    def act(
        self, player_id: int, attempt: Attempt, round_id: str, step: int, action: Action
    ) -> bytes:
        def work(db: Connection) -> bytes:
            return _ROUND.dump_json(self._pit.act(db, player_id, round_id, step, action))

        return self._once(player_id, attempt, work)

    def round(self, player_id: int, round_id: str) -> RoundReply:
        with self.database.reading() as db:
            return self._pit.show(db, player_id, round_id)

    def open_tables(self, player_id: int) -> dict[str, RuleFile]:
        """Where the player has a round open, with the rules that it is pinned to."""
        with self.database.reading() as db:
            open_rounds = round_store.open_rounds(db, _wallet(db, player_id))
            return {
                game: self.catalogue.pinned(db, round_store.find(db, player_id, id).rule_version)
                for game, id in open_rounds.items()
            }

    def _once(self, player_id: int, attempt: Attempt, work: Callable[[Connection], bytes]) -> bytes:
        # The commit comes before the reply: a player who saw a card that a crash then lost
        # could choose again, knowing what comes next.
        with self.database.writing() as db:
            return once(db, player_id, attempt, lambda: work(db))


def _wallet(db: Connection, player_id: int) -> Wallet:
    return ledger.find_wallet(db, player_id, FUN.code, Mode.PRODUCTION)


def _me(db: Connection, wallet: Wallet) -> Me:
    open_rounds = sorted(round_store.open_rounds(db, wallet).values())
    commitment = players.next_commitment(db, wallet.player_id)
    return Me(wallet.currency, wallet.balance_minor, open_rounds, commitment)
