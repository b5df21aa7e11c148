import random
from collections import Counter

import pytest

from cutcard.house.tables import round_store
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import WIN
from tests.support.storage.databases import BROKEN_RULE, fail_after

TRANSFERS = (
    "SELECT kind, debit_account_id, credit_account_id, amount_minor, round_id FROM transfers"
)


def random_bets(rng, game):
    seats = rng.sample(range(1, 6), rng.randint(1, 5))
    bets = [main(rng.randrange(100, 30_000, 2), seat) for seat in seats]
    for id, bet in game["side_bets"].items():
        for seat in seats if bet["per"] == "seat" else [None]:
            if not bet["after_deal"] and rng.random() < 0.5:
                bets.append({"seat": seat, "bet": id, "amount": rng.randint(100, 5000)})
    return bets


def random_action(rng, round):
    action = "split" if "split" in round["legal"] else rng.choice(round["legal"])
    if offers := [offer for offer in round["offers"] if offer["bet"] == action]:
        offer = rng.choice(offers)
        return {"action": action, "seat": offer["seat"], "amount": rng.randint(100, offer["max"])}
    return {"action": action}


def play_at_random(rng, player, games):
    """The finished rounds, and the sum deposited to cover them."""
    deposits = []

    def covered(request, *arguments, **fields):
        response = request(*arguments, **fields)
        if response.status_code == 402:
            deposits.append(response.json()["missing"])
            accepted(player.deposit(deposits[-1]))
            response = request(*arguments, **fields)
        return accepted(response)

    rounds = []
    for _ in range(3):
        for round in [covered(player.start, game["id"], random_bets(rng, game)) for game in games]:
            while not round["finished"]:
                round = covered(player.act, round, **random_action(rng, round))
            assert player.fetch(round)["events"] == round["events"]
            rounds.append(round)
    return rounds, sum(deposits)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.databases("sqlite")  # tests/faults plays at random on both.
def test_the_books_balance_after_random_play(fair_casino, seed):
    rng = random.Random(seed)
    rounds, balances = [], []
    for player in (fair_casino.guest(), fair_casino.guest()):
        played, deposited = play_at_random(rng, player, accepted(player.get("games")))
        assert deposited, "the wallet should have run dry"
        balances.append(100_000 + deposited + sum(r["returned"] - r["staked"] for r in played))
        assert player.me()["balance"] == balances[-1]
        rounds += played

    by_account, by_round = Counter(), Counter()
    for kind, debit, credit, amount, round_id in fair_casino.query(TRANSFERS):
        by_account[debit] -= amount
        by_account[credit] += amount
        by_round[round_id, kind] += amount
    wallets = fair_casino.query(
        "SELECT id, balance_minor FROM accounts WHERE kind = 'wallet' ORDER BY id"
    )
    assert [by_account[id] for id, _ in wallets] == [stored for _, stored in wallets] == balances
    for round in rounds:
        assert by_round[round["id"], "stake"] == round["staked"]
        assert by_round[round["id"], "return"] == round["returned"]
    [(tables,)] = fair_casino.query("SELECT id FROM accounts WHERE kind = 'tables'")
    assert by_account[tables] == -sum(sum(round["net"].values()) for round in rounds)


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("UPDATE transfers SET amount_minor = 1", "append-only"),
        ("DELETE FROM transfers", "append-only"),
        ("UPDATE rule_versions SET source = ''", "append-only"),
        ("DELETE FROM rule_versions", "append-only"),
        ("UPDATE accounts SET balance_minor = -1 WHERE kind = 'wallet'", "never_overdrawn"),
        ("UPDATE rounds SET finished_at = NULL", "(?i)unique"),
        (
            "INSERT INTO transfers SELECT id + 100, kind, debit_account_id, credit_account_id, "
            "amount_minor, round_id, event_index, bet, created_at FROM transfers "
            "WHERE kind = 'return'",
            "(?i)unique",
        ),
    ],
)
def test_the_database_itself_guards_the_books(casino, player, statement, complaint):
    for _ in range(2):
        player.finish(casino.deal(player, WIN))
    with casino.unchanged(), pytest.raises(BROKEN_RULE, match=complaint):
        casino.query(statement)


@pytest.mark.parametrize(
    "write",
    [
        "UPDATE ON rounds",
        "INSERT ON transfers",
        "UPDATE ON accounts",
        "UPDATE ON shoes",
        "UPDATE ON round_players",
        "INSERT ON receipts",
    ],
)
def test_a_failure_at_any_write_leaves_nothing_and_can_be_retried(casino, player, write):
    round = casino.deal(player, "5s 9d 6h 8c Ks")
    with fail_after(casino.url, write), casino.unchanged():
        refused(player.act(round, "double", key="k"), 503, "unavailable")
    assert accepted(player.act(round, "double", key="k"))["balance"] == 100_200


def test_a_crash_in_the_deal_leaves_no_shoe_and_uses_up_no_seed(casino, player, monkeypatch):
    add = round_store.add

    def add_and_crash(*arguments):
        add(*arguments)
        raise RuntimeError("crash")

    monkeypatch.setattr(round_store, "add", add_and_crash)
    casino.shuffler.stack(WIN)
    with casino.unchanged():
        refused(player.start(), 500, "server-error")
    assert accepted(player.deposit(1))["balance"] == 100_001  # The write lock was given back.
