"""Granting Golden Chips, staking them, and their accounts."""

from datetime import timedelta

import pytest

from cutcard.house.money import golden_chips
from cutcard.house.money.ledger import Mode
from cutcard.house.office.players import grants
from cutcard.house.players.player_store import create
from cutcard.house.storage.schema import now
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, main, outcomes, refused
from tests.support.house.casino import LOSS, WIN
from tests.support.storage.databases import on_every_database

PUSH = "Ts 9d 9h Kc"


def chip(grant, amount=1000, seat=1):
    return main(amount, seat) | {"golden_chip": grant}


def held(player):
    return sum(grant["count"] for grant in accepted(player.get("golden-chips")))


def accounts(casino):
    """What each kind of account holds by the transfers, leaving out those that hold nothing."""
    sums = casino.query(
        "SELECT accounts.kind, "
        "sum(CASE accounts.id WHEN credit_account_id THEN 1 ELSE -1 END * amount_minor) "
        "FROM transfers JOIN accounts ON accounts.id IN (debit_account_id, credit_account_id) "
        "GROUP BY 1"
    )
    return {kind: amount for kind, amount in sums if amount}


# A chip of 10: the shoe, the reveal, the actions, the cash won, and whether the chip comes back.
ROUNDS = {
    "a win": (WIN, "", "stand", 1000, False),
    "a loss": (LOSS, "", "stand", 0, False),
    "a push": (PUSH, "", "stand", 0, True),
    "a blackjack": ("As 9d Kh 8c", "", "", 1500, False),
    "a win with a ×5 card": (WIN, "Ts:5 4h:3 5h:3", "stand", 4000, False),
    "a double that wins": ("6s 9d 5h 8c Td", "", "double", 2000, False),
    "a double that loses": ("6s 9d 5h 8c 2d", "", "double", -1000, False),
    "a double that pushes": ("6s 9d 5h 8c 6d", "", "double", 0, True),
    "a double with a ×5 card": ("6s 9d 5h 8c Td", "Td:5 4h:3 2h:3", "double", 8000, False),
    "a double returned against a ten": ("6s Td 5h Ac 9d", "", "double", 0, False),
    "a split won by the first hand": ("8s 9d 8h 8c Td 2d", "", "split stand stand", 0, False),
    "a split won by the second": ("8s 9d 8h 8c 2d Td", "", "split stand stand", 1000, False),
    "a split whose first hand pushes": ("8s 9d 8h 8c 9s 2d", "", "split stand stand", -1000, True),
    "insurance that wins": ("Ts Ad 9h Kc", "", "insure stand", 1000, False),
}


def test_what_a_chip_pays(casino, admin, player):
    grant = admin.grant(player.id, count=20, games=["quantum"])
    for name, (shoe, reveal, actions, won, kept) in ROUNDS.items():
        balance, chips = player.me()["balance"], held(player)
        round = casino.deal(player, shoe, "quantum", [chip(grant)], reveal)
        for action in actions.split():
            round = accepted(player.act(round, action))
        assert round["finished"], name
        assert round["balance"] - balance == round["returned"] - round["staked"] == won, name
        assert held(player) == chips - 1 + kept, name


def test_a_surrender_uses_the_chip_and_refunds_nothing(casino, admin, player):
    casino.restart(mine='surrender = "late"')
    round = casino.deal(player, LOSS, "mine", [chip(admin.grant(player.id, games=["mine"]))])
    assert (accepted(player.act(round, "surrender"))["balance"], held(player)) == (100_000, 0)


VARIANT = """
peek = "never"
blackjack_takes = "original"
surrender = "early"
max_doubles = 2
rescue = true
free_double_when = { count = 2, total = 10 }
free_split_when = { includes = "8" }
lines = [{ name = "Bonus", pays = "3:1", when = { cards = "6 7 8" }, at_once = true }]
"""
# A chip of 10: the shoe, the actions, the cash won, the chip's part of it, and whether it is kept.
VARIANT_ROUNDS = {
    "a bonus": ("6s 9d 7h 8c 8d", "hit", 3000, 3000, False),
    "a redouble that wins": ("2s 9d 3h 8c 4d Td", "double double stand", 4000, 1000, False),
    "a redouble that pushes": ("2s 9d 3h 8c 2d Td", "double double stand", 0, 0, True),
    "a free double that wins": ("6s 9d 4h 8c Td", "double stand", 2000, 1000, False),
    "a free double that loses": ("6s 9d 4h 8c 2d", "double stand", 0, 0, False),
    "a free split won by the second": ("8s 9d 8h 8c 7d Td", "split stand stand", 1000, 0, False),
    "a rescue": ("6s 9d 5h 8c 2d", "double rescue", 0, 0, False),
    "a rescue after a redouble": ("2s 9d 3h 8c 2d 5d", "double double rescue", -1000, 0, False),
    "a rescue of a free double": ("6s 9d 4h 8c 2d", "double rescue", 0, 0, False),
    "an early surrender": ("Ts Kd 6h Ac", "surrender", 0, 0, False),
    "the original bet alone": ("9s Kd 9h Ac Td Ts 9c", "split double stand", 0, 0, False),
}


def test_what_a_chip_pays_in_the_variants(casino, admin, player):
    casino.restart(mine=VARIANT)
    grant = admin.grant(player.id, count=20, games=["mine"])
    for name, (shoe, actions, won, by_chip, kept) in VARIANT_ROUNDS.items():
        balance, chips = player.me()["balance"], held(player)
        round = casino.deal(player, shoe, "mine", [chip(grant)])
        for action in actions.split():
            round = accepted(player.act(round, action))
        result = next(e["golden_chip"] for e in round["events"] if "why" in e and not e["hand"])
        assert (round["balance"] - balance, result["won"]) == (won, by_chip), name
        assert (round["finished"], held(player)) == (True, chips - 1 + kept), name


def test_chips_have_accounts_of_their_own(casino, admin, player):
    grant = admin.grant(player.id, count=5)
    for shoe in (WIN, PUSH, LOSS):
        player.finish(casino.deal(player, shoe, bets=[chip(grant)]))
    played = {"cashier": -100_000, "wallet": 101_000, "chips-played": 2000, "chip-winnings": -1000}
    assert accounts(casino) == played | {"chips-issued": -5000, "golden-chips": 3000}

    revoked = accepted(admin.post(f"golden-chips/{grant}/revoke"))
    assert (revoked["state"], revoked["used"], revoked["left"]) == ("revoked", 2, 0)
    assert accounts(casino) == played | {"chips-issued": -2000}
    with casino.unchanged():
        assert accepted(admin.post(f"golden-chips/{grant}/revoke")) == revoked
        refused(player.start(bets=[chip(grant)]), 409, "no-golden-chip")
    lines = admin.items(f"players/{player.id}/ledger", chips=True)
    assert [line["balance"] // 1000 for line in reversed(lines)] == [5, 4, 3, 4, 3, 0]


@pytest.mark.parametrize(("shoe", "balance"), [(WIN, 101_000), (PUSH, 100_000)])
def test_a_revoked_chip_on_the_table_plays_on_but_does_not_come_back(
    casino, admin, player, shoe, balance
):
    grant = admin.grant(player.id)
    round = casino.deal(player, shoe, bets=[chip(grant)])
    accepted(admin.post(f"golden-chips/{grant}/revoke"))
    assert (player.finish(round)["balance"], held(player)) == (balance, 0)
    assert "golden-chips" not in accounts(casino)


def test_a_void_gives_the_chip_back_and_no_cash_for_it(casino, admin, player):
    round = casino.deal(player, LOSS, bets=[chip(admin.grant(player.id))])
    accepted(admin.post(f"rounds/{round['id']}/void", reason="Stuck"))
    assert (player.me()["balance"], held(player)) == (100_000, 1)


def test_a_chip_expires(casino, admin, player, monkeypatch):
    grant = admin.grant(player.id)
    for module in (golden_chips, grants):
        monkeypatch.setattr(module, "now", lambda: now() + timedelta(days=1))
    refused(player.start(bets=[chip(grant)]), 409, "no-golden-chip")
    assert (held(player), admin.items("golden-chips")[0]["state"]) == (0, "expired")
    casino.restart()
    assert "golden-chips" not in accounts(casino)


def test_a_chip_is_one_whole_main_bet_of_its_owners_within_its_terms(casino, admin, player):
    admin.release("classic", "EUR")
    grant, other = admin.grant(player.id, count=2, games=["classic", "quantum"]), casino.guest()
    accepted(admin.try_limits("classic", bets={"main": (100, 500)}, chips=[100]))
    casino.shuffler.stack(WIN)
    with casino.unchanged():
        refused(other.start(bets=[chip(grant)]), 409, "no-golden-chip")
        refused(player.start(bets=[chip(grant)]), 422, "above-limit")
        refused(player.start(bets=[chip(grant)], currency="EUR"), 422, "bad-golden-chip")
        for game, bets in [
            ("bust-bonus", [chip(grant)]),
            ("quantum", [chip(grant, 500)]),
            ("quantum", [chip(grant), chip(grant, seat=2)]),
            ("quantum", [main(), chip(grant) | {"bet": "21+3"}]),
        ]:
            refused(player.start(game, bets), 422, "bad-golden-chip")


@on_every_database
def test_two_tabs_cannot_spend_one_chip(casino, admin, player, race):
    games = ["classic", "quantum", "bust-bonus", "break-the-house"]
    grant = admin.grant(player.id, games=games)
    for _ in games:
        casino.shuffler.stack(WIN)
    responses = race(lambda player, n: player.start(games[n], [chip(grant)]), len(games))
    assert outcomes(responses) == ["accepted"] + ["no-golden-chip"] * 3
    assert accounts(casino)["chips-played"] == 1000


def test_a_grant_goes_to_everyone_named_or_to_nobody(casino, admin, player):
    with casino.unchanged():
        for field, players, terms in [
            ("players", [player.id, 999], {}),
            ("players", [], {}),
            ("value", [player.id], {"value": 1001}),
            ("value", [player.id], {"value": 50_002}),
            ("value", [player.id], {"value": -1000}),
            ("count", [player.id], {"count": 0}),
            ("games", [player.id], {"games": []}),
            ("games", [player.id], {"games": ["poker"]}),
            ("expires_at", [player.id], {"expires_at": "2020-01-01T00:00:00Z"}),
        ]:
            problem = refused(admin.try_grant(*players, **terms), 422, "bad-grant")
            assert list(problem["fields"]) == [field]


def test_the_form_takes_many_players_and_counts_once_if_sent_twice(casino, admin):
    players = [casino.guest() for _ in range(5)]
    first, second, _, fourth, fifth = (player.id for player in players)
    typed = {
        "players": f"#{fifth}; {first} - {second}\r\nPlayer {fourth}, {first}",
        "currency": "FUN",
        "value": "2,50",
        "count": "3",
        "games": "classic",
        "expires_at": (now() + timedelta(days=2)).date().isoformat(),
    }
    send = admin.form("chips", "chips")
    assert "1 to 500 players" in words(send(**typed | {"players": "1-99999999999"}))
    assert [send(**typed).status_code for _ in range(2)] == [303, 303]
    assert [held(player) for player in players] == [3, 3, 0, 3, 3]
    assert [grant["value"] for grant in admin.items("golden-chips", player=first)] == [250]


@on_every_database
def test_a_range_passes_over_operators_and_visitors_to_the_lab(casino, admin, player):
    with casino.house.database.writing() as db:
        create(db, Mode.LAB)
    last = casino.guest()
    operator, visitor = player.id - 1, last.id - 1

    def send(players):
        terms = {"currency": "FUN", "value": "5", "count": "1", "games": "classic"}
        day = (now() + timedelta(days=2)).date().isoformat()
        return admin.form("chips", "chips")(players=players, expires_at=day, **terms)

    assert send(f"{operator}-{last.id}").status_code == 303
    assert [grant["player"] for grant in admin.items("golden-chips")] == [last.id, player.id]
    assert "is a visitor to the lab" in words(send(str(visitor)))
    assert send(str(operator)).status_code == 303  # Named alone, to try a chip in preview.
    assert admin.items("golden-chips")[0]["player"] == operator
