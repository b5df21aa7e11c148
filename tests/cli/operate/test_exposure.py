import json

import pytest

from cutcard.studies.exposure.survey import run
from tests.support.house.surveys import PAIRS, SHOE, small_survey
from tests.support.processes.command import cutcard


def exposure(*arguments):
    ran = cutcard("exposure", *arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


@pytest.fixture
def surveys_made(tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(
        "cutcard.cli.operate.exposure.survey_cache.user_cache_path", lambda *_, **__: tmp_path
    )
    monkeypatch.setattr(run, "survey_of", lambda *_: made.append(1) or small_survey(PAIRS))
    (tmp_path / "pairs.toml").write_text(PAIRS)
    return made


def test_the_cards_of_each_win_are_a_round_for_cutcard_deal(tmp_path):
    found = exposure("quantum", "--bounds-only")
    assert found["largest_wins"]["main"]["win"] == 50_000 * 3996
    assert (found["surveyed"], found["outlook"]) == (False, None)
    examples = [win["example"] for win in (*found["largest_wins"].values(), found["largest_round"])]
    rounds = tmp_path / "rounds.jsonl"
    rounds.write_text("\n".join(json.dumps(each | {"game": "quantum"}) for each in examples))
    dealt = cutcard("deal", rounds, "--json").rows
    assert [row["net"] for row in dealt] == [e["net"] for e in examples]


def test_a_loss_is_read_in_the_currency_and_the_figures_are_for_the_limits_proposed():
    found = exposure("classic", "--bounds-only", "--currency", "kwd", "--max-loss", "1 000,5")
    assert (found["currency"], found["limits"]["bets"]["main"]["max"]) == ("KWD", 25_000)
    assert found["largest_round"]["win"] == 1_000_000


def test_other_limits_reuse_the_survey_and_other_rules_do_not(tmp_path, surveys_made):
    game = tmp_path / "pairs.toml"
    usual = exposure(game)["outlook"]
    lower = exposure(game, "--max-loss", "500")
    surer = exposure(game, "--confidence", "99.9")["outlook"]
    assert lower["outlook"]["reserve"] < usual["reserve"] < surer["reserve"]
    assert (usual["confidence"], surer["confidence"], len(surveys_made)) == (0.99, 0.999, 1)
    exposure(game, "--set", "decks=2")
    assert len(surveys_made) == 2


def test_a_damaged_survey_is_made_again(tmp_path, surveys_made):
    first = exposure(tmp_path / "pairs.toml")
    next((tmp_path / "surveys").iterdir()).write_text("{")
    assert exposure(tmp_path / "pairs.toml") == first


def test_a_person_is_told_what_is_a_bound_and_what_the_reserve_assumes(tmp_path, surveys_made):
    text = cutcard("exposure", tmp_path / "pairs.toml", "--rounds", "1M", "--confidence", "95%").out
    words = " ".join(text.split())
    assert "Pair 100.00 1,100.00 reached Whole round 3,000.00 15,500.00 upper bound" in words
    assert "on each of 5 seats, 500.00 on the main bet and 100.00 on Pair" in words
    assert "Lasts 1,000,000 rounds with 95% confidence" in words


def test_a_table_is_dealt_as_its_currency_deals_it_and_a_counter_is_shown(
    tmp_path, surveys_made, monkeypatch
):
    game = tmp_path / "shoe.toml"
    game.write_text(SHOE)
    monkeypatch.setattr(run, "survey_of", lambda *_: surveys_made.append(1) or small_survey(SHOE))
    shuffled = exposure(game, "--currency", "EUR")
    assert (shuffled["limits"]["cut_card"], shuffled["warnings"]) == (False, [])
    counter = shuffled["counter"]
    assert counter["without_cut_card"]["win"] < 0 < counter["with_cut_card"]["win"]
    for kept in ((), ("--currency", "EUR", "--cut-card")):
        found = exposure(game, *kept)
        assert (found["limits"]["cut_card"], found["counter"]) == (True, counter)
        assert "a player who counts cards beats the house" in found["warnings"][0]
    words = " ".join(cutcard("exposure", game, "--max-loss", "5000").out.split())
    assert "in that time, if nobody counts. A counter wins" in words
    assert "With the cut card, a counter wins" in words
    assert "and not what a counter wins over many" in words
    assert len(surveys_made) == 1


def test_a_cut_card_cannot_be_kept_where_there_is_none():
    ran = cutcard("exposure", "quantum", "--cut-card")
    assert (ran.status != 0, "quantum has no cut card" in ran.err) == (True, True)


def test_the_figures_come_with_what_the_game_assumes():
    assert "fitted" in exposure("quantum", "--bounds-only")["assumptions"][0]


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--confidence", "100%", "use 50% to 99.99%"),
        ("--rounds", "0", "from 1 to"),
        ("--currency", "euro", "not an ISO 4217 currency"),
        ("--max-loss", "1.000", "can be read two ways"),
        ("--max-loss", "0", "can still win 0.80 FUN"),
    ],
)
def test_bad_input_is_refused(option, value, said):
    ran = cutcard("exposure", "classic", "--bounds-only", option, value)
    assert (ran.status != 0, ran.out) == (True, "")
    assert said in ran.err
