import pytest

from cutcard.rules.files.rule_file import (
    RuleFile,
    find_rule_file,
    load_game,
    was_ever_shipped,
    without_assumptions,
)
from cutcard.rules.wording import assumptions, table_rules

# Stored rounds, limits and proofs name the shipped games by these.
RELEASED = {
    "break-the-house": "f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285",
    "break-the-house-2d": "c8058109c04d0b5f7a2adb2340542b3e15faa90b38873a8f0af4d02419dc3982",
    "bust-bonus": "253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f",
    "classic": "029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f",
    "quantum": "c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c",
}


def with_multiplier(times, **keys):
    multipliers = {"rounds": {"all": {"cards": 2, "weight": 1, "times": times}}}
    return load_game("classic", {"multipliers": multipliers, **keys})


@pytest.mark.parametrize("game", RELEASED)
def test_assumptions_are_no_part_of_a_version(game):
    path = find_rule_file(game)
    released = path.read_text("utf-8").replace("seats = 7\n", "")  # Those had the usual five.
    assert RuleFile.parse(released, path).version == RELEASED[game]
    assert RuleFile.parse(released, path, {"assumptions": "Other words."}).version == RELEASED[game]


@pytest.mark.parametrize("game", RELEASED)
def test_a_released_version_still_counts_as_shipped(game):
    path = find_rule_file(game)
    released = path.read_text("utf-8").replace("seats = 7\n", "")
    assert was_ever_shipped(RuleFile.parse(released, path))
    assert not was_ever_shipped(RuleFile.parse(released, path, {"seats": 6}))


def test_a_bet_called_assumptions_is_part_of_the_version():
    bet = '[side_bets.assumptions]\nfrom = "royal-match"\nname = "{}"'
    one, other = (RuleFile.parse(bet.format(name), "mine.toml") for name in "AB")
    assert one.version != other.version


@pytest.mark.parametrize(
    "source",
    [
        'assumptions = "Mine."',
        'multipliers = { assumptions = "Mine.", rounds.all = { cards = 0, weight = 1 } }',
        'multipliers.assumptions = "Mine."\ndecks = 2\nmultipliers.rounds.a = {cards=0, weight=1}',
    ],
)
def test_the_text_that_a_proof_carries_is_always_of_the_same_version(source):
    carried = without_assumptions(source, "mine.toml")
    assert (
        RuleFile.parse(carried, "mine.toml").version == RuleFile.parse(source, "mine.toml").version
    )


def test_quantums_weights_are_ours_and_touch_no_side_bet():
    quantum = load_game("quantum")
    weights, decks = assumptions(quantum)
    assert "weights are ours, fitted" in weights
    assert assumptions(quantum, "21+3") == [decks]
    assert assumptions(load_game("classic")) == []


def test_quantums_words_stay_true_of_a_changed_copy():
    changed = load_game("quantum", {"multipliers.rounds.ultra.weight": 500})
    weights, _ = assumptions(changed)
    assert weights.startswith("As shipped")
    assert "a change to them or to the rules undoes the fit" in weights


def test_weights_of_no_stated_origin_are_still_said_to_be_the_files_own():
    (said,) = assumptions(with_multiplier(2.5))
    assert "this rule file's own multiplier weights" in said


@pytest.mark.parametrize(
    ("times", "blackjack", "effect"),
    [
        (2, "3:2", "×2 adds nothing to an ordinary win and ×2 cuts a blackjack's pay, so"),
        (2, "1:1", "×2 adds nothing to an ordinary win, so"),
        (1.5, "3:2", "×1.5 cuts the pay of an ordinary win and ×1.5 cuts a blackjack's pay, so"),
        (2.5, "2:1", "×2.5 cuts a blackjack's pay, so"),
    ],
)
def test_a_multiplier_that_is_no_prize_is_explained(times, blackjack, effect):
    said = assumptions(with_multiplier(times, blackjack_pays=blackjack))
    assert f"Held alone, {effect}" in said[-1]


@pytest.mark.parametrize("peek", ["never", "ace"])
def test_a_double_that_is_returned_is_never_said_to_be_taken(peek):
    def said(returned):
        game = load_game("classic", {"peek": peek, "double_returned_against_ten": returned})
        return " ".join(table_rules(game))

    assert "takes doubles" in said(returned=False)
    assert "takes doubles" not in said(returned=True)
    assert "a double is returned" in said(returned=True)
