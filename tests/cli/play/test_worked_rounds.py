"""The specification's worked rounds, through the real command."""

import json

import pytest

from tests.support.processes.command import cutcard_process
from tests.support.rounds.rule_data import DATA

ROUNDS = "".join((DATA / name).read_text("utf-8") for name in ("rounds.jsonl", "variants.jsonl"))
CASES = [json.loads(line) for line in ROUNDS.splitlines()]

# Our own words for each cause, so that a case cannot pass by failing for another reason.
CAUSES = {
    "no resplit": 'action 2, "split": a seat splits into at most 2 hands',
    "no double on three cards": 'action 2, "double": double needs two cards',
    "no insurance against a ten": 'action 1, "insure": insurance needs an ace up',
    "no action after the round": 'action 2, "hit": the round is over',
    "side bet on an empty seat": "seat 2 has no main bet",
    "no sixth seat": "seats are 1 to 5, not 6",
    "a card is revealed only once": "2c is revealed twice",
    "bust bonus above the main bet, even doubled": "capped by the main bet: at most 1000",
    "bust bonus on an empty seat": 'action 2, "bust-bonus 2 100": seat 2 has no main bet',
    "late bust bonus": 'action 3, "bust-bonus 1 100": the hole card is showing',
    "bust bonus before the deal": "Bust Bonus is placed only after the deal",
    "three of one card from two decks": "3 copies of 8s, and the game has 2 decks",
    "no soft double under 9-11": "doubles only on a hard 9-11",
    "no surrender after a hit": "surrender is the first decision",
    "no surrender where it is not offered": "this table has no surrender",
    "a shoe pay table on two decks": "pay table 1 is for 6 or 8 decks and this game has 2",
    "a bet that the game does not offer": 'this table has no bet "21+3"',
    "a reveal that the game cannot draw": "cannot draw that reveal",
    "bust bonus while insurance is open": "insurance comes first",
    "the stacked shoe runs out": "the dealer needs another card",
    "a stake that would need rounding": "must be a multiple of 2",
    "a negative stake": "a stake is a positive whole number",
    "no surrender after playing on": 'action 2, "surrender": surrender comes before the peek',
    "early-ten has no late surrender against an ace": "no surrender against an ace",
    "european: no soft double": "doubles only on a hard 9-11",
    "double on 11 only": "doubles only on a hard 11",
    "a doubled hand never hits": 'action 2, "hit": a doubled hand cannot hit',
    "a removed rank in the shoe": "there is no Ts: this game's decks have no T",
    "spanish: no rescue of a bust": 'action 2, "rescue": the round is over',
    "spanish: no redouble by default": 'action 2, "double": this hand has no double left',
    "free bet: no double on three cards": 'action 2, "double": double needs two cards',
    "no Pot of Gold on classic": 'this table has no bet "pot-of-gold"',
    "double exposure: no insurance": "this table has no insurance",
    "double exposure: no double after a split": "this table has no double after a split",
}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    file = tmp_path_factory.mktemp("worked") / "rounds.jsonl"
    file.write_text(ROUNDS, encoding="utf-8")
    return cutcard_process("deal", file, "--json")


def test_every_round_is_answered_in_order_and_the_bad_ones_fail_the_run(ran):
    assert [row["name"] for row in ran.rows] == [case["name"] for case in CASES]
    assert (ran.status, ran.err) == (1, "")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_round(ran, case):
    row = ran.rows[CASES.index(case)]
    if "error" in case["expect"]:
        assert row.keys() == {"name", "error"}
        assert CAUSES[case["name"]] in row["error"]
    else:
        assert row == {"name": case["name"], **case["expect"]}
