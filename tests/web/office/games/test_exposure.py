import re
import time
from urllib.parse import urlencode

import pytest

from tests.support.clients.operator import Operator, words
from tests.support.clients.player import accepted, refused
from tests.support.house.surveys import PAIRS, SHOE, shelve_survey

LIMITS = "games/pairs/limits/FUN"
TYPED = {"table_max": "30", "chips.0": "1"} | {
    f"bets.{bet}.{end}": amount
    for bet in ("main", "pair")
    for end, amount in (("min", "1"), ("max", "10,00"))
}


@pytest.fixture
def reader(casino):
    casino.restart(pairs=PAIRS)
    return Operator(casino, "rex", "read-only")


@pytest.fixture
def surveyed(casino, reader):
    shelve_survey(casino.house, "pairs")
    return reader


def panel(operator, **typed):
    return words(operator.page(f"{LIMITS}/exposure?{urlencode(TYPED | typed)}"))


def test_bounds_come_at_once_and_the_outlook_from_another_process(casino, reader):
    found = reader.read(f"{LIMITS}/exposure")
    assert (found["largest_round"]["win"], found["surveyed"]) == (1_550_000, False)
    give_up = time.monotonic() + 300  # It may have to compile the simulator.
    while not found["surveyed"] and time.monotonic() < give_up:
        time.sleep(0.5)
        found = reader.read(f"{LIMITS}/exposure")
    assert found["outlook"]["reserve"] > 0
    casino.restart(pairs=PAIRS)
    assert reader.read(f"{LIMITS}/exposure") == found


def test_limits_can_be_tried_without_saving_them(casino, surveyed):
    saved = surveyed.read(f"{LIMITS}/exposure")
    with casino.unchanged():
        tenth = ["main.max=5000", "pair.max=1000", "table_max=30000"]
        tried = surveyed.read(f"{LIMITS}/exposure", limit=tenth)
    assert tried["largest_round"]["win"] * 10 == saved["largest_round"]["win"]
    assert tried["outlook"]["reserve"] * 10 == saved["outlook"]["reserve"]


@pytest.mark.parametrize(
    "query",
    [
        *({"limit": each} for each in ("main.max=101", "main.most=2", "x.max=2", "table_max=1.5")),
        *({"rounds": 0}, {"confidence": 1}, {"confidence": "nan"}),
    ],
)
def test_bad_questions_are_refused(surveyed, query):
    refused(surveyed.get(f"{LIMITS}/exposure", **query), 422)


def test_a_proposal_can_be_saved_as_it_comes(casino, surveyed):
    admin = Operator(casino)
    sheet = admin.read(f"{LIMITS}/proposal", max_loss=100_000)
    accepted(admin.put(LIMITS, version=admin.newest("pairs"), reviewed=True, **sheet))
    assert 80_000 < admin.read(f"{LIMITS}/exposure")["largest_round"]["win"] <= 100_000
    refused(admin.get(f"{LIMITS}/proposal", max_loss=1), 422, "loss-too-small")


def test_the_panel_is_for_what_is_typed(surveyed):
    shown = panel(surveyed, rounds=1000, confidence=0.9)
    assert "as an upper bound 750.00 FUN" in shown  # Five players, each with these limits.
    assert re.search(r"Whole round [^.]*330\.00", shown)
    assert "Lasts 1,000 rounds with 90% confidence" in shown


def test_the_panel_says_when_it_is_not_for_what_is_typed(surveyed):
    shown = panel(surveyed, table_max="lots", max_loss="1.000")
    assert "is not an amount" in shown
    assert "these figures are for the saved limits" in shown
    assert "do you mean 1000 or 1?" in shown


def test_chips_typed_out_of_order_change_no_figure(surveyed):
    assert "upper bound 750.00 FUN" in panel(surveyed, **{"chips.0": "5", "chips.1": "1"})


@pytest.fixture
def admin(casino):
    casino.restart(shoe=SHOE)
    shelve_survey(casino.house, "shoe")
    admin = Operator(casino)
    admin.open_currency("shoe", "EUR")
    return admin


def test_what_a_counter_wins_is_given_before_the_cut_card_is_kept(admin):
    path = "games/shoe/limits/EUR/exposure"
    saved, kept = admin.read(path), admin.read(path, cut_card=True)
    assert (saved["limits"]["cut_card"], saved["warnings"]) == (False, [])
    assert "beats the house" in kept["warnings"][0]
    assert kept["counter"] == saved["counter"]
    tenth = admin.read(path, limit=["main.min=10", "main.max=5000"])["counter"]
    assert tenth["with_cut_card"]["win"] == pytest.approx(
        saved["counter"]["with_cut_card"]["win"] / 10, abs=1
    )


def test_the_panel_that_shows_a_counter_lets_the_cut_card_be_reviewed(admin):
    path, saved = "games/shoe/limits/EUR", admin.read("games/shoe/limits/EUR")
    form = {"bets.main.min": "1", "bets.main.max": "50", "table_max": "250", "chips.0": "1"}
    before = admin.page(f"{path}/exposure?{urlencode(form)}")
    assert "With the cut card, at these limits, a counter wins" in words(before)
    assert "if nobody counts" not in words(before)
    form |= {"cut_card": "true"}
    ticked = words(admin.page(f"{path}/exposure?{urlencode(form | {'max_loss': '900'})}"))
    assert "if nobody counts. A counter wins" in ticked
    assert "At this one, a counter wins" in ticked

    weighed = re.search(r'name="weighed" value="(.+?)"', before.text)[1]
    form |= {"weighed": weighed, "reviewed": "true", "stamp": saved.get("stamp", "")}
    assert admin.submit(f"{path}?version={saved['version']}", form).status_code == 303
    assert admin.read(path)["limits"]["cut_card"] is True


def test_a_pay_table_that_favours_the_player_is_flagged_with_no_cut_card(casino):
    casino.restart(pairs=PAIRS.replace("11:1", "14:1"))
    shelve_survey(casino.house, "pairs")
    shown = panel(Operator(casino))
    assert "can be beaten even if it shuffles after every round" in shown
    assert "Pair favours the player: it returns 110.93%" in shown
