"""A currency's gift and self-service deposits."""

import pytest

from tests.support.clients.operator import forms, words
from tests.support.clients.player import accepted, refused

pytestmark = pytest.mark.usefixtures("no_studies")


def deposit(player):
    return player.post("deposits", {"amount": 100, "currency": "EUR"})


def test_each_switch_works_by_itself_and_takes_nobodys_money(casino, admin, player):
    admin.release("classic", "EUR")
    admin.release("classic", "JPY")
    accepted(deposit(player))
    stale = admin.form("currencies/EUR", "currencies/EUR/deposits")

    assert admin.form("currencies/eur", "currencies/EUR/gift")(on="false").status_code == 303
    newcomer = casino.guest()
    assert (newcomer.me("EUR")["balance"], newcomer.me("JPY")["balance"]) == (0, 100_000)
    assert accepted(deposit(newcomer))["balance"] == 100
    assert stale(on="false").status_code == 409
    page = admin.page("games/classic/limits/EUR")
    assert "gift to new players is off , and their own deposits are on" in words(page)

    for _ in range(2):
        assert accepted(admin.post("currencies/EUR", deposits=False))["gift"] is False
    refused(deposit(player), 403, "deposits-off")
    assert player.me("EUR")["balance"] == 100_100
    tried = accepted(admin.post("preview/deposits", currency="EUR", amount=1))
    assert tried["balance"] == 100_001
    assert "FUN On On EUR Off Off JPY On On" in words(admin.page("games"))
    logged = [line["changes"] for line in admin.items("audit", subject="currencies/EUR")]
    assert logged == [[{"what": it, "before": "on", "after": "off"}] for it in ("Deposits", "Gift")]


def test_fun_keeps_both(casino, admin):
    with casino.unchanged():
        problem = refused(admin.post("currencies/FUN", gift=False), 422, "bad-currency")
        refused(admin.post("currencies/EUR", gift=False), 404, "no-such-currency")
    assert "promised a balance" in problem["detail"]
    assert forms(admin.page("currencies/FUN")).keys() == {"sign-out"}
    assert [(each["currency"], each["gift"]) for each in admin.read("currencies")] == [
        ("FUN", True)
    ]
