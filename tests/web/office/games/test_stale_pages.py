"""Each change to a game, its limits or its versions names the state that it was made against."""

import pytest

from tests.support.clients.operator import Operator, words
from tests.support.clients.player import accepted, refused

pytestmark = pytest.mark.usefixtures("no_studies")

EUR = "games/classic/limits/EUR"
BUST = "break-the-house"
TYPED = {"bets.main.min": "1", "bets.main.max": "500", "table_max": "2,000", "chips.0": "1"}
CUT = {"bets": {"main": (100, 5000)}, "chips": [100]}


@pytest.fixture
def other(casino):
    return Operator(casino, "bob")


def limits_form(admin, then=""):
    version = admin.newest("classic")
    return admin.form(f"{EUR}?version={version}", f"{EUR}{then}?version={version}")


def is_refused(casino, send, **typed):
    with casino.unchanged():
        page = send(**typed)
    return page.status_code == 409 and "changed after you last looked" in words(page)


def test_save_does_not_undo_another_admins_cut_and_shows_it(casino, admin, other):
    admin.release("classic", "EUR")
    save = limits_form(admin)
    accepted(other.try_limits("classic", "EUR", **CUT))
    assert is_refused(casino, save, **TYPED, reviewed="true")
    page = save(**TYPED, reviewed="true")
    assert 'value="50.00"' in page.text
    assert 'value="500"' not in page.text

    save = limits_form(admin)
    assert [save(**TYPED, reviewed="true").status_code for _ in range(2)] == [303, 303]
    assert admin.read(EUR)["limits"]["table_max"] == 200_000


def test_release_publishes_only_what_the_page_showed_over_what_it_showed(casino, admin, other):
    admin.open_currency("classic", "EUR")
    accepted(admin.try_limits("classic", "EUR", **CUT))
    release = limits_form(admin, "/release")
    accepted(other.try_limits("classic", "EUR", bets={"main": (100, 50_000)}))
    assert is_refused(casino, release)

    release = limits_form(admin, "/release")
    accepted(other.upload("classic", "decks = 8"))
    other.release("classic", "EUR")
    assert is_refused(casino, release)


def test_withdraw_does_not_take_away_another_version(casino, admin, other):
    admin.release("classic", "EUR")
    withdraw = limits_form(admin, "/withdraw")
    accepted(other.upload("classic", "decks = 8"))
    other.release("classic", "EUR")
    assert is_refused(casino, withdraw)
    assert limits_form(admin, "/withdraw")().status_code == 303
    assert not admin.read(EUR)["in_production"]


def test_resume_ends_only_the_pause_that_it_saw_and_nothing_holds_up_a_pause(casino, admin, other):
    pause = admin.form("games", "games/classic/pause")
    accepted(other.upload("classic", "decks = 8"))
    assert pause(paused="true").status_code == 303
    resume = admin.form("games/classic", "games/classic/pause")
    for paused in (False, True):
        accepted(other.post("games/classic/pause", paused=paused))
    assert is_refused(casino, resume, paused="false")


def test_the_game_pages_forms_are_refused_after_another_admins_upload(casino, admin, other):
    here, file = f"games/{BUST}", {"file": (f"{BUST}.toml", b"decks = 2")}
    sends = [
        (admin.form(here, f"{here}/versions"), {"files": file}),
        (admin.form("games", "versions"), {"files": file}),
        (admin.form(here, f"{here}/paytables/{BUST}"), {"paytable": "3"}),
        (admin.form(here, f"{here}/currencies"), {"currency": "EUR", "scale": "1"}),
        (admin.form(here, f"{here}/features/coach"), {"on": "false"}),
    ]
    accepted(other.post(f"{here}/paytables/{BUST}", paytable="4"))
    accepted(other.post(f"{here}/features", turbo=False))
    for send, typed in sends:
        assert is_refused(casino, send, **typed)


def test_discard_and_remove_spare_work_that_the_page_did_not_show(casino, admin, other):
    accepted(admin.request("POST", "versions?file_name=mine.toml", content=b"decks = 2"))
    trial = f"games/mine/versions/{accepted(admin.upload('mine', 'decks = 4'))['newest_version']}"
    discard, remove = (
        admin.form(trial, f"{trial}/discard"),
        admin.form("games/mine", "games/mine/remove"),
    )
    other.open_currency("mine", "EUR")
    assert is_refused(casino, discard)
    assert is_refused(casino, remove)


def test_a_program_that_sends_a_stamp_is_held_to_it_and_may_repeat_itself(casino, admin):
    def twice(method, route, stamp, **sent):
        with casino.unchanged():
            refused(admin.request(method, route, stamp="0" * 20, **sent), 409, "out-of-date")
        first, again = (admin.request(method, route, stamp=stamp, **sent) for _ in range(2))
        assert first.is_success, first.text
        assert again.is_success or again.json()["code"] == "same-version", again.text

    def game():
        return admin.read("games/mine")

    accepted(admin.request("POST", "versions?file_name=mine.toml", content=b"decks = 2"))
    limits = "games/mine/limits/EUR"
    twice("POST", "games/mine/currencies", game()["stamp"], json={"currency": "EUR"})
    twice("POST", "versions?file_name=mine.toml", game()["stamp"], content=b"decks = 4")
    twice("POST", "games/mine/versions", game()["stamp"], content=b"decks = 8")
    twice("POST", "games/mine/pause", game()["pause_stamp"], json={"paused": True})
    twice(
        "POST",
        "games/mine/features",
        admin.read("games/mine/features")["stamp"],
        json={"coach": False},
    )
    saved = admin.read(limits)
    version = {"version": saved["version"]}
    twice("PUT", limits, saved["stamp"], json=saved["limits"] | version | {"reviewed": True})
    twice("POST", f"{limits}/release", admin.read(limits)["stamp"], json=version)
    twice("POST", f"{limits}/withdraw", admin.read(limits)["stamp"])
    twice("DELETE", f"games/mine/versions/{saved['version']}", game()["versions"][0]["stamp"])
    twice("DELETE", "games/mine", game()["stamp"])
    stamp = admin.read(f"games/{BUST}")["stamp"]
    twice("POST", f"games/{BUST}/paytables/{BUST}", stamp, json={"paytable": "4"})
