"""The mean over all reveals: enumerated, sampled and resumed."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product

import numpy as np
import pytest

from cutcard import CutcardError, load_game
from cutcard.maths.main_bet.analysis import analyse_main_bet, best_return
from cutcard.maths.main_bet.kernels import valuing
from cutcard.maths.main_bet.outcomes import Outcomes
from cutcard.maths.model import GameModel
from cutcard.maths.reveals import averaging, cost
from cutcard.maths.reveals.averaging import Averager, profit_and_stake
from cutcard.maths.reveals.frequencies import frequencies
from cutcard.maths.reveals.sampling import SmallReveals
from cutcard.maths.reveals.shapes import Reveals, draws_of
from cutcard.maths.work import Work
from cutcard.rules.cards import DECK
from cutcard.rules.multipliers import read_reveal
from tests.support.maths.multiplier_games import with_multipliers

QUICK = {"charlie": 3, "max_split_hands": 1}
MIX = [(2, 3), (10, 1)]
ONE_CARD = {"one": {"cards": 1, "weight": 1}}


def small(rounds, mix=MIX, **rules):
    return with_multipliers(rounds, mix, **QUICK | rules)


def test_kinds_of_round_are_weighted_and_one_without_weight_is_left_out():
    rounds = {
        "none": {"cards": 0, "weight": 3},
        "one": {"cards": 1, "weight": 1},
        "never": {"cards": 4, "weight": 0, "times": 1000},
    }
    game = small(rounds, [*MIX, (500, 0)], max_split_hands=2)
    chances = {"": 3 / 4}
    for rank, (times, weight) in product("A23456789T", MIX):
        chances[f"{rank}s:{times}"] = (16 if rank == "T" else 4) / 52 * weight / 4 / 4
    parts = [analyse_main_bet(game, read_reveal(reveal), Work()) for reveal in chances]
    figures = [[part.returns.ev, part.returns.stake, *part.outcomes] for part in parts]

    found = analyse_main_bet(game, None, Work())
    expected = np.array(list(chances.values())) @ figures
    assert [found.returns.ev, found.returns.stake, *found.outcomes] == pytest.approx(expected)
    assert [(kind.id, kind.chance, kind.reveals) for kind in found.kinds] == [
        ("none", 0.75, 1),
        ("one", 0.25, 20),
    ]
    assert found.returns.rtp_error == 0


def test_a_game_whose_only_round_has_no_cards_needs_no_mix():
    game = small({"none": {"cards": 0, "weight": 1}}, mix=())
    found, plain = analyse_main_bet(game, None, Work()), analyse_main_bet(game, (), Work())
    assert found.returns.ev == pytest.approx(plain.returns.ev, abs=1e-12)
    assert found.outcomes == pytest.approx(plain.outcomes, abs=1e-12)


def test_enumeration_is_the_mean_over_a_real_deck():
    game = small({"two": {"cards": 2, "weight": 1}})
    model, shapes = GameModel(game), list(combinations(sorted(card.points - 1 for card in DECK), 2))
    times, chances = np.array([[2.0, 2, 10, 10], [2, 10, 2, 10]]), np.array([9, 3, 3, 1]) / 16
    by_shape = {s: profit_and_stake(model, Reveals(s, times)) @ chances for s in set(shapes)}
    found = best_return(model, None, Work(exact=True))
    expected = np.mean([by_shape[shape] for shape in shapes], axis=0)
    assert [found.ev, found.stake] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("lanes", [2, 13, 70])
def test_reveals_solved_together_are_as_if_solved_alone(lanes):
    model = GameModel(small(ONE_CARD, charlie=4, max_split_hands=3))
    times = np.random.default_rng(1).choice([1.5, 3, 10, 200], (3, lanes))
    together = profit_and_stake(model, Reveals((0, 7, 7), times))
    for lane in (0, lanes - 1):
        alone = profit_and_stake(model, Reveals((0, 7, 7), times[:, [lane]]))
        assert together[:, [lane]] == pytest.approx(alone, abs=1e-11)


@pytest.mark.parametrize(
    ("shape", "rules"),
    [
        ((0, 1, 4, 9, 9), {"charlie": 6, "three_card_bust_pushes": True}),
        ((1, 1, 2), {"peek": "never", "blackjack_takes": "one-a-hand", "max_doubles": 2}),
        ((0, 1, 2, 3, 4, 5, 6), {"charlie": 5, "max_split_hands": 1}),
    ],
)
def test_linear_forms_give_what_each_lane_would_by_itself(monkeypatch, shape, rules):
    model = GameModel(with_multipliers(ONE_CARD, MIX, **{"max_split_hands": 2} | rules))
    times = np.random.default_rng(2).choice([1.5, 2.5, 3, 10, 200], (len(shape), 32))
    by_forms = profit_and_stake(model, Reveals(shape, times))
    monkeypatch.setattr(valuing, "_MANY_LANES", 33)
    assert by_forms == pytest.approx(profit_and_stake(model, Reveals(shape, times)), abs=1e-11)


def test_a_sample_agrees_with_the_enumeration_and_needs_no_executor():
    game = small({"four": {"cards": 4, "weight": 1}})
    model, (_, draw) = GameModel(game), draws_of(game.multipliers, DECK)["four"]

    def solve(work):
        return Averager(model, work).profit_and_stake("four", draw, error=1e-3)

    sampled, exact = solve(Work()), solve(Work(exact=True))
    assert 0 < sampled.error[0] <= 1e-3
    assert sampled.reveals_solved < exact.reveals_solved
    assert np.all(abs(sampled.mean - exact.mean) < 3 * sampled.error)
    with ThreadPoolExecutor(2) as executor:
        assert solve(Work(executor)).mean.tolist() == sampled.mean.tolist()


def test_kinds_of_round_are_sampled_apart_since_their_errors_are_added_as_independent():
    game = small({"four": {"cards": 4, "weight": 1, "times": 10}})
    averager, (_, draw) = (
        Averager(GameModel(game), Work()),
        draws_of(game.multipliers, DECK)["four"],
    )
    one, other = (averager.profit_and_stake(name, draw, error=1) for name in ("one", "other"))
    assert one.mean[0] != other.mean[0]
    one, other = (averager.outcomes(name, draw) for name in ("one", "other"))
    assert one.mean[0] != other.mean[0]


def test_the_variance_with_a_rare_large_multiplier_is_within_its_error():
    game = small({"two": {"cards": 2, "weight": 1}}, [(2, 999), (500, 1)])
    model, (_, draw) = GameModel(game), draws_of(game.multipliers, DECK)["two"]
    every = (averaging.outcomes(model, reveals) for reveals in draw.every_reveal())
    right = Outcomes(*SmallReveals(draw, every).mean).mean_square
    main = analyse_main_bet(game, None, Work())
    results = frequencies(model, None, main, Work()).results
    headline = main.outcomes.mean_square, main.outcome_errors.mean_square
    for found, error in (headline, results.total(np.square(results.keys))):
        assert abs(found - right) < 3 * error < right / 100


def test_too_many_reveals_to_enumerate_are_refused():
    game = small({"seven": {"cards": 7, "weight": 1}}, [(times, 1) for times in range(2, 8)])
    with pytest.raises(CutcardError, match="leave out --exact"):
        best_return(GameModel(game), None, Work(exact=True))


class Interrupted(Exception):
    pass


def interrupt_at_four(what, done, of):
    if done == 4:
        raise Interrupted


@pytest.fixture
def solved_shapes(monkeypatch):
    shapes = []

    def noting(model, reveals):
        shapes.append(reveals.shape)
        return profit_and_stake(model, reveals)

    monkeypatch.setattr(averaging, "profit_and_stake", noting)
    return shapes


@pytest.mark.parametrize(("torn_bytes", "kept"), [(0, 4), (1, 3), (30, 3)])
def test_an_interrupted_enumeration_resumes(tmp_path, solved_shapes, torn_bytes, kept):
    model = GameModel(small(ONE_CARD))
    with pytest.raises(Interrupted):
        best_return(model, None, Work(None, interrupt_at_four, exact=True, checkpoints=tmp_path))
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[: -torn_bytes or None])
    finished = solved_shapes[:kept]
    solved_shapes.clear()

    resumed = best_return(model, None, Work(exact=True, checkpoints=tmp_path))
    assert len(solved_shapes) == 10 - kept
    assert not set(solved_shapes) & set(finished)
    assert best_return(model, None, Work(exact=True, checkpoints=tmp_path)) == resumed
    assert len(solved_shapes) == 10 - kept
    assert best_return(model, None, Work(exact=True)) == resumed


@pytest.mark.parametrize(
    "change",
    [
        {"blackjack_pays": "6:5"},
        {"decks": 2},
        {"mix": [(2, 3), (5, 1)]},
        {"mix": [(2, 1), (10, 1)]},
    ],
)
def test_a_checkpoint_never_gives_another_games_answer(tmp_path, change):
    saving = Work(exact=True, checkpoints=tmp_path)
    best_return(GameModel(small(ONE_CARD)), None, saving)
    other = GameModel(small(ONE_CARD, **change))
    assert best_return(other, None, saving) == best_return(other, None, Work(exact=True))


FOUR_CARDS = {"four": {"cards": 4, "weight": 1}}


def test_sampled_chances_add_up_to_one():
    found = analyse_main_bet(small({"two": {"cards": 2, "weight": 1}}, charlie=5), None, Work())
    assert found.outcome_errors.win > 1e-6
    assert sum(found.outcomes[:3]) == pytest.approx(1, abs=1e-12)


def test_sampling_stops_at_its_limit_of_work_and_resumes(tmp_path, solved_shapes, monkeypatch):
    monkeypatch.setattr(cost, "_MOST_SAMPLED_COST", 1)
    game, work = small(FOUR_CARDS, mix=[(2, 3), (1000, 1)]), Work(checkpoints=tmp_path)
    found = analyse_main_bet(game, None, work)
    assert found.is_rough
    assert found.kinds[0].reveals_solved == cost.SHAPES_A_BATCH * cost.SAMPLED_LANES
    solved_shapes.clear()
    assert analyse_main_bet(game, None, work) == found
    assert solved_shapes == []


def test_the_costliest_kind_of_round_takes_one_sample_and_quantum_is_not_called_long():
    seven = with_multipliers({"seven": {"cards": 7, "weight": 1}}, MIX)
    [(_, draw)] = draws_of(seven.multipliers, DECK).values()
    assert cost.most_sampled_shapes(seven, draw) == cost.SHAPES_A_BATCH
    assert cost.least_seconds(load_game("quantum"), exact=False) < 60
    assert 60 < cost.least_seconds(seven, exact=False) < 600
    assert cost.least_seconds(seven, exact=True) > 10 * 3600
