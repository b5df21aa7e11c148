"""Finding players and rounds, and putting them right."""

import html
import re
from datetime import timedelta

import pytest

from cutcard.house.storage import paging
from cutcard.house.storage.schema import now
from tests.support.clients.operator import API, words
from tests.support.clients.player import accepted, main, outcomes, refused
from tests.support.house.casino import LOSS, LOW, WIN
from tests.support.storage.databases import on_every_database


def ids(items):
    return [item["id"] for item in items]


def by_admin(worker, admin, route, key=None, **body):
    """Through one worker of a race."""
    headers = {"Authorization": f"Bearer {admin.token}"} | ({"Idempotency-Key": key} if key else {})
    return worker.http.post(f"{API}/{route}", json=body, headers=headers)


@on_every_database
def test_a_player_is_found_by_number_name_or_round(casino, admin, player):
    casino.guest()
    round = casino.deal(player, WIN)
    accepted(admin.post(f"players/{player.id}/name", name="  Émile   Straße "))
    typed = [str(player.id), f"Player {player.id}", "mile s", "émile", "STRASSE", round["id"]]
    typed += [round["id"][-8:].upper(), f"…{round['id'][-8:]}", f"Player #{player.id}"]
    for words_typed in typed:
        assert ids(admin.items("players", q=words_typed)) == [player.id], words_typed
    assert admin.items("players", q="%") == admin.items("players", q="9" * 30) == []


@on_every_database
def test_rounds_are_found_by_each_thing_about_them(casino, admin, player):
    admin.release("classic", "EUR")
    other = casino.guest()
    done = player.finish(casino.deal(player, WIN))["id"]
    in_euros = casino.deal(player, WIN, currency="EUR")["id"]
    void = casino.deal(other, WIN, "quantum")["id"]
    accepted(admin.post(f"rounds/{void}/void", reason="Stuck"))
    day = admin.read(f"rounds/{done}")["dealt_at"][:10]
    for query, found in [
        ({"player": player.id}, [in_euros, done]),
        ({"game": "quantum"}, [void]),
        ({"currency": "eur"}, [in_euros]),
        ({"state": "open"}, [in_euros]),
        ({"state": "void"}, [void]),
        ({"state": "finished", "day": day}, [done]),
        ({"day": (now() - timedelta(days=2)).date()}, []),
    ]:
        assert ids(admin.items("rounds", **query)) == found, query
    for typed in (f"+{void.upper()}", f"…{void[-8:]}"):  # The second is as the lists show it.
        assert admin.page(f"rounds?id={typed}").headers["location"] == f"/office/rounds/{void}"
    assert "is not a whole number" in words(admin.page("rounds?player=Zoe"))
    assert void[-8:] in words(admin.page(f"rounds?player=Player+{other.id}"))


@on_every_database
def test_a_ledger_keeps_its_running_balance_from_page_to_page(casino, admin, player, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for shoe in (WIN, LOSS):
        player.finish(casino.deal(player, shoe, bets=[main(1000)]))
    accepted(admin.post(f"players/{player.id}/adjustments", currency="FUN", amount=-7, reason="R"))
    lines, page = [], {}
    while page.get("next", True):
        page = admin.read(f"players/{player.id}/ledger", **{"before": page["next"]} if page else {})
        lines += [(line["kind"], line["amount"], line["balance"]) for line in page["items"]]
    assert lines == [
        ("adjust-down", -7, 99_993),
        ("stake", -1000, 100_000),
        ("return", 2000, 101_000),
        ("stake", -1000, 99_000),
        ("deposit", 100_000, 100_000),
    ]


def test_a_blocked_player_can_only_finish_their_round(casino, admin, player):
    round = casino.deal(player, WIN)
    refused(admin.post(f"players/{player.id}/block", blocked=True, reason=" "), 422, "no-reason")
    accepted(admin.post(f"players/{player.id}/block", blocked=True, reason="Asked for a break"))
    assert player.finish(round)["returned"] == 200
    refused(player.start(), 403, "player-blocked")
    refused(player.deposit(100), 403, "player-blocked")
    admin.form(f"players/{player.id}", f"players/{player.id}/block")(blocked="false", reason="Back")
    casino.deal(player, WIN)


def test_an_adjustment_needs_a_reason_and_never_overdraws(casino, admin, player):
    route = f"players/{player.id}/adjustments"
    with casino.unchanged():
        refused(admin.post(route, currency="FUN", amount=100, reason=""), 422, "no-reason")
        refused(admin.post(route, currency="EUR", amount=100, reason="R"), 404, "no-such-currency")
        for amount in (0, -100_001, 2**63 - 1):
            refused(admin.post(route, currency="FUN", amount=amount, reason="R"), 422, "bad-amount")
    send = admin.form(f"players/{player.id}", route)
    typed = {"direction": "take", "currency": "FUN", "amount": "12,50", "reason": "R"}
    assert [send(**typed).status_code for _ in range(2)] == [303, 303]
    assert "sent once already" in words(send(**typed | {"amount": "1"}))
    assert player.me()["balance"] == 98_750


@on_every_database
def test_a_players_page_is_in_the_currency_of_the_round_in_question(casino, admin, player):
    def chosen(path):
        return re.search(r'value="([A-Z]{3})" selected', admin.page(path).text)[1]

    def link(path, to):
        return html.unescape(re.search(f'href="/office/({to}[^"]*)"', admin.page(path).text)[1])

    admin.release("classic", "EUR")
    who = f"players/{player.id}"
    assert chosen(who) == "FUN"
    earlier = player.finish(casino.deal(player, WIN))["id"]
    casino.deal(player, WIN, currency="EUR")
    assert chosen(who) == chosen(link(who, r"chips\?")) == "EUR"
    in_fun = link(f"rounds/{earlier}", who)
    assert chosen(in_fun) == "FUN"
    renamed = admin.form(in_fun, f"{who}/name")(name="Zoë")
    assert renamed.headers["location"] == f"/office/{in_fun}"
    with casino.unchanged():
        page = admin.form(in_fun, f"{who}/adjustments")(currency="FUN", amount="€5", reason="R")
    assert '"€5" is not an amount in FUN' in words(page)


@on_every_database
def test_an_adjustment_counts_once_and_loses_no_bet_made_at_that_moment(
    casino, admin, player, race
):
    casino.shuffler.stack(WIN)
    route, body = f"players/{player.id}/adjustments", {"currency": "FUN", "reason": "Goodwill"}
    responses = race(
        lambda worker, n: (
            by_admin(worker, admin, route, "once", amount=5000, **body) if n else worker.start()
        )
    )
    assert set(outcomes(responses)) == {"accepted"}
    assert player.me()["balance"] == 100_000 + 5000 - 100
    assert len(admin.items("audit", q="adjust-balance")) == 1


def test_a_void_returns_every_open_stake_and_leaves_what_is_settled(casino, admin, player):
    bets = [main(1000), {"seat": 1, "bet": "players-pair", "amount": 100}]
    round = casino.deal(player, "8s Ad 8h 7c 3d Td 2s", "quantum", bets)
    for action in ("insure", "split", "double"):
        round = accepted(player.act(round, action))
    route = f"rounds/{round['id']}/void"
    with casino.unchanged():
        refused(admin.post(route, reason=""), 422, "no-reason")
        refused(admin.post(route, reason="Stuck", step=2), 409, "stale-step")
    assert accepted(admin.post(route, reason="Stuck", step=3))["state"] == "void"

    void = player.fetch(round)
    assert (void["voided"], void["finished"], void["dealer"]["cards"]) == (True, True, ["Ad"])
    assert void["net"] == {"1/players-pair": 600, "1/insurance": 0, "1/main": 0}
    assert (void["balance"], player.me()["open_rounds"]) == (100_600, [])
    with casino.unchanged():
        refused(admin.post(route, reason="Again"), 409, "round-over")
        refused(player.act(round, "stand"), 409, "round-over")


def test_the_cards_of_a_void_round_are_not_dealt_again(casino, admin, player):
    round = casino.deal(player, WIN)
    assert admin.read(f"rounds/{round['id']}")["server_seed"] is None
    admin.form(f"rounds/{round['id']}", f"rounds/{round['id']}/void")(reason="Stuck")
    assert admin.read(f"rounds/{round['id']}")["server_seed"]
    assert casino.deal(player, LOW)["shoe"]["commitment"] != round["shoe"]["commitment"]


@pytest.mark.parametrize("voider", [0, 1])
@on_every_database
def test_a_void_and_the_players_last_action_cannot_both_count(casino, admin, player, race, voider):
    round = casino.deal(player, WIN)

    def void_or_stand(worker, number):
        if number // 2 % 2 == voider:
            return by_admin(worker, admin, f"rounds/{round['id']}/void", reason="Stuck")
        return worker.act(round, "stand")

    assert outcomes(race(void_or_stand)).count("accepted") == 1
    after = player.fetch(round)
    assert after["balance"] == (100_000 if after["voided"] else 100_100)
    assert len(admin.items("audit", q="void-round")) == after["voided"]
