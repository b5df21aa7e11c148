"""No way back to an earlier version brings back its wider limits under their old review."""

import pytest

from cutcard.rules.files.rule_file import SHIPPED
from tests.support.clients.operator import words
from tests.support.clients.player import accepted, refused

pytestmark = pytest.mark.usefixtures("no_studies")

BUST = "break-the-house"
CUT = {"bets": {"main": (100, 5000)}, "chips": [100]}


def state(admin, game, currency="EUR", **version):
    saved = admin.read(f"games/{game}/limits/{currency}", **version)
    return saved["limits"]["bets"]["main"]["max"], saved["reviewed_by"]


@pytest.mark.parametrize("currency", ["EUR", "FUN"])
@pytest.mark.parametrize("withdrawn", [False, True])
def test_an_earlier_file_uploaded_again_has_todays_limits(admin, currency, withdrawn):
    first = admin.release("classic", currency)["newest_version"]
    accepted(admin.upload("classic", "decks = 8"))
    admin.release("classic", currency, **CUT)
    if withdrawn:
        accepted(admin.post(f"games/classic/limits/{currency}/withdraw"))
    again = accepted(admin.upload("classic", (SHIPPED / "classic.toml").read_text()))
    assert again["newest_version"] == again["versions"][0]["version"] == first
    assert state(admin, "classic", currency) == (5000, None)
    refused(admin.try_release("classic", currency), 409, "not-reviewed")


def test_so_has_an_earlier_pay_table_except_where_it_is_still_in_production(admin):
    admin.release(BUST, "EUR")
    admin.release(BUST, "USD")
    accepted(admin.post(f"games/{BUST}/paytables/{BUST}", paytable="4"))
    admin.release(BUST, "EUR", **CUT)
    accepted(admin.post(f"games/{BUST}/paytables/{BUST}", paytable="1"))
    assert (state(admin, BUST), state(admin, BUST, "USD")) == ((5000, None), (50_000, "ada"))


def test_so_has_a_file_that_is_put_back_at_start_up(casino, admin):
    casino.restart(mine="decks = 2")
    admin.release("mine", "EUR")
    casino.restart(mine="decks = 1")
    admin.release("mine", "EUR", **CUT)
    casino.restart(mine="decks = 2")
    assert state(admin, "mine") == (5000, None)


def test_a_file_that_was_reviewed_as_an_upload_keeps_its_review_at_start_up(casino, admin):
    casino.restart(mine="decks = 2")
    accepted(admin.upload("mine", "decks = 1"))
    admin.open_currency("mine", "EUR")
    accepted(admin.try_limits("mine", "EUR", **CUT))
    casino.restart(mine="decks = 1")
    assert state(admin, "mine") == (5000, "ada")


@pytest.mark.parametrize(("old", "new"), [({}, CUT), ({"cut_card": True}, {})])
def test_going_back_to_wider_limits_takes_a_new_review(admin, old, new):
    route = "games/classic/limits/EUR"
    first = admin.release("classic", "EUR", **old)["newest_version"]
    accepted(admin.upload("classic", "decks = 8"))
    admin.release("classic", "EUR", **new)
    problem = refused(admin.post(f"{route}/release", version=first), 409, "not-reviewed")
    assert "wider than some reviewed since" in problem["detail"]
    shown = words(admin.page(f"{route}?version={first}"))
    assert "need a review again" in shown
    assert ("50.00 EUR → 500.00 EUR" if new else "every round → at the cut card") in shown

    limits = admin.read(route, version=first)["limits"]
    accepted(admin.put(route, version=first, reviewed=True, **limits))
    accepted(admin.post(f"{route}/release", version=first))


@pytest.mark.parametrize("by", ["a draft", "a discard"])
def test_a_lapsed_review_stays_lapsed_when_the_later_one_goes(admin, by):
    route = "games/classic/limits/EUR"
    first = admin.release("classic", "EUR")["newest_version"]
    second = accepted(admin.upload("classic", "decks = 8"))["newest_version"]
    admin.release("classic", "EUR", **CUT)
    accepted(admin.post(f"{route}/withdraw"))
    if by == "a draft":
        accepted(admin.try_limits("classic", "EUR", reviewed=False))
    else:
        accepted(admin.request("DELETE", f"games/classic/versions/{second}"))
    refused(admin.post(f"{route}/release", version=first), 409, "not-reviewed")


def test_a_cut_in_production_is_not_undone_by_a_preview_reviewed_before_it(admin):
    route = "games/classic/limits/EUR"
    live = admin.release("classic", "EUR")["newest_version"]
    accepted(admin.upload("classic", "decks = 8"))
    cut = accepted(admin.try_limits("classic", "EUR"))["limits"] | {"table_max": 60_000}
    accepted(admin.put(route, version=live, reviewed=True, **cut))
    refused(admin.try_release("classic", "EUR"), 409, "not-reviewed")
