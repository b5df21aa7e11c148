"""Simultaneous requests count once, within a worker and between two that share the database."""

from tests.support.clients.player import accepted, main, outcomes
from tests.support.house.casino import LOSS, LOW, WIN
from tests.support.house.fixtures import THREADS


def test_duplicates_all_get_the_one_answer(casino, player, race):
    def the_answer(request):
        responses = race(request)
        assert len({response.content for response in responses}) == 1
        return accepted(responses[0])

    casino.shuffler.stack(LOW)
    the_answer(lambda player, _: player.deposit(1, key="deposit"))
    round = the_answer(lambda player, _: player.start(key="deal"))
    the_answer(lambda player, _: player.act(round, "double", key="double"))
    assert player.me()["balance"] == 100_000 + 1 - 200


def test_one_key_with_different_bodies_lets_one_through(player, race):
    responses = race(lambda player, number: player.deposit(number + 1, key="k"))
    assert outcomes(responses) == ["accepted"] + ["key-reused"] * (THREADS - 1)
    assert [r.json() for r in responses if r.is_success] == [player.me()]


def test_one_deal_wins_the_table(casino, player, race):
    casino.shuffler.stack(WIN)
    responses = race(lambda player, number: player.start(key=str(number)))
    assert outcomes(responses) == ["accepted"] + ["round-open"] * (THREADS - 1)
    assert player.me()["balance"] == 99_900


def test_one_action_wins_the_step(casino, player, race):
    round = casino.deal(player, LOW)
    responses = race(lambda player, number: player.act(round, round["legal"][number % 3]))
    assert outcomes(responses) == ["accepted"] + ["stale-step"] * (THREADS - 1)
    assert [r.json() for r in responses if r.is_success] == [player.fetch(round)]


def test_two_tables_cannot_spend_the_same_money(casino, player, race):
    player.finish(casino.deal(player, LOSS, bets=[main(50_000)]))
    games = ["classic", "quantum", "bust-bonus", "break-the-house"]
    for _ in games:
        casino.shuffler.stack(WIN)
    responses = race(lambda player, n: player.start(games[n], [main(50_000)]), len(games))
    assert outcomes(responses) == ["accepted"] + ["not-enough-money"] * 3
    assert player.me()["balance"] == 0


def test_no_deposit_is_lost(player, race):
    responses = race(lambda player, _: player.deposit(1))
    balances = sorted(accepted(response)["balance"] for response in responses)
    assert balances == list(range(100_001, 100_001 + THREADS))
