import re
from fractions import Fraction

import pytest

from cutcard import CutcardError, load_game
from cutcard.maths.main_bet.analysis import best_return
from cutcard.maths.model import GameModel
from cutcard.maths.work import Work
from cutcard.studies.multiplier_weights import TOLERANCE, fit_weights

MULTIPLIERS = {
    "mix": [
        {"times": 2, "weight": 6},
        {"times": 4, "weight": 0},
        {"times": 5, "weight": 3},
        {"times": 20, "weight": 1},
    ],
    "rounds": {
        "none": {"cards": 0, "weight": 30},
        "one": {"cards": 1, "weight": 69},
        "off": {"cards": 2, "weight": 0},
        "rare": {"cards": 1, "weight": 1, "times": 100},
    },
}
# A short Charlie and no splits leave few hands to solve.
GAME = load_game("quantum", {"multipliers": MULTIPLIERS, "charlie": 5, "max_split_hands": 1})


def rtp_with(multipliers):
    return best_return(
        GameModel(GAME.model_copy(update={"multipliers": multipliers})), None, Work()
    ).rtp


def chances(multipliers):
    rounds = {id: kind.weight for id, kind in multipliers.rounds.items()}
    mix = {f"x{entry.times}": entry.weight for entry in multipliers.mix}
    return {
        k: Fraction(w, sum(group.values())) for group in (rounds, mix) for k, w in group.items()
    }


@pytest.mark.parametrize(
    ("target", "hold", "unchanged"),
    [
        (0.9968, [], []),
        (0.88, [], []),
        (1.05, ["rounds"], ["none", "one", "rare"]),
        (0.95, ["mix"], ["x2", "x5", "x20"]),
        (1.02, ["rare", "×20"], ["rare", "x20"]),
        (1.1, ["2", " None "], ["x2", "none"]),
    ],
)
def test_the_fitted_game_has_the_target_return_and_keeps_what_is_held(target, hold, unchanged):
    fitted = fit_weights(GAME, target, hold, Work()).multipliers
    assert rtp_with(fitted) == pytest.approx(target, abs=TOLERANCE)
    before, after = chances(GAME.multipliers), chances(fitted)
    assert {name for name in before if before[name] == after[name]} == {*unchanged, "off", "x4"}


def test_a_game_already_at_the_target_is_left_alone():
    found = fit_weights(GAME, rtp_with(GAME.multipliers), [], Work())
    assert found.multipliers == GAME.multipliers


@pytest.mark.parametrize("target", [0.5, 50])
def test_the_stated_range_runs_from_the_meanest_round_to_the_most_generous(target):
    with pytest.raises(CutcardError, match="out of reach") as error:
        fit_weights(GAME, target, [], Work())
    stated = [float(each) / 100 for each in re.findall(r"([\d.]+)%", str(error.value))[1:]]
    only = (
        GAME.multipliers.model_copy(update={"rounds": {id: GAME.multipliers.rounds[id]}})
        for id in ("none", "rare")
    )
    assert stated == pytest.approx([rtp_with(each) for each in only], abs=1e-5)


def test_with_everything_held_no_other_return_can_be_reached():
    with pytest.raises(CutcardError, match=r"from ([\d.]+%) to \1"):
        fit_weights(GAME, 0.9, ["rounds", "mix"], Work())


def test_an_unknown_weight_is_named():
    with pytest.raises(CutcardError, match=r'no weight "rar" to hold; did you mean rare'):
        fit_weights(GAME, 0.99, ["rar"], Work())
