"""A transaction that is broken at any of its statements leaves nothing, and can be sent again."""

from itertools import count

import pytest

from cutcard.house.audit import audit
from cutcard.house.storage.database import DatabaseUnavailable
from tests.support.clients.gambler import is_unavailable
from tests.support.clients.operator import Operator
from tests.support.clients.player import accepted, main, refused
from tests.support.storage.databases import dump
from tests.support.storage.faults import failing_at

OPENING_ON_POSTGRESQL = 4  # BEGIN, a time limit, the house's lock and the players'.


@pytest.fixture(autouse=True)
def _known_token(player):
    """So that a request is one transaction, with no read before it to find whose it is."""
    refused(player.deposit(0), 422)


def through_every_fault(casino, request):
    """Breaks it at each statement in turn, from the first after its opening to the COMMIT."""
    before = dump(casino.url)
    opening = 1 if casino.house.database.path else OPENING_ON_POSTGRESQL
    for point in count(opening):
        with failing_at(point) as fault:
            response = request()
        if not fault.struck:
            break
        assert is_unavailable(response), point
        assert dump(casino.url) == before, point
    assert point - opening > 7
    return accepted(response)


def test_a_round_with_a_golden_chip_and_a_side_bet(casino, player):
    chip = main(1000) | {"golden_chip": Operator(casino).grant(player.id, games=["quantum"])}
    bets = [chip, {"seat": 1, "bet": "players-pair", "amount": 100}]
    casino.shuffler.stack("5s 9d 5h 8c Ks")
    round = through_every_fault(casino, lambda: player.start("quantum", bets, key="deal"))
    round = through_every_fault(casino, lambda: player.act(round, "double", key="double"))
    assert round["balance"] == player.me()["balance"] == 100_000 + 2000 + 600
    assert audit(casino.house.database, casino.shuffler).ok


@pytest.mark.databases("postgresql")
@pytest.mark.parametrize("point", range(OPENING_ON_POSTGRESQL))
def test_a_connection_lost_before_any_work_is_replaced(casino, player, point):
    casino.shuffler.stack("5s 9d 5h 8c")
    with failing_at(point) as fault:
        round = accepted(player.start("classic", [main(1000)]))
    assert fault.struck
    assert round["balance"] == player.me()["balance"] == 99_000


@pytest.mark.databases("sqlite")
def test_a_failed_commit_lets_go_of_the_lock_though_a_cursor_is_left(casino, player):
    cursors = []

    def read_a_little():
        with casino.house.database.writing() as db:
            cursors.append(db.connection.cursor().execute("SELECT * FROM games"))

    with failing_at(1), pytest.raises(DatabaseUnavailable):
        read_a_little()
    assert cursors
    accepted(player.deposit(1))
