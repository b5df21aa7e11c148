"""The shipped rule files against the tables of the specification."""

import pytest

from cutcard import Game, RuleError, load_game
from cutcard.rules.main_bet.solvable import WHEN_KEYS
from cutcard.rules.summary import TABLE_KEYS
from tests.support.rounds.rule_data import GAMES, reference

CLASSIC = {
    "seats": 5,
    "decks": 6,
    "penetration": 0.75,
    "dealer_hits_soft_17": False,
    "peek": "ace-and-ten",
    "double_returned_against_ten": False,
    "double_on": "any",
    "double_after_split": True,
    "max_split_hands": 4,
    "resplit_aces": False,
    "hit_split_aces": False,
    "surrender": "none",
    "blackjack_pays": "3 to 2",
    "charlie": 0,
    "three_card_bust_pushes": False,
    "removed_ranks": "",
    "dealer_cards_face_up": False,
    "blackjack_takes": "all",
    "insurance_pays": "2 to 1",
    "max_doubles": 1,
    "rescue": False,
    "hit_when": {},
    "double_when": {"count": {"min": 2, "max": 2}},
    "split_when": {},
    "surrender_when": {"count": {"min": 2, "max": 2}, "split": False},
    "free_double_when": None,
    "free_split_when": None,
    "lines": [],
}
CHANGES = {
    "classic": {},
    "quantum": {
        "penetration": 0,
        "peek": "never",
        "double_returned_against_ten": True,
        "max_split_hands": 2,
        "charlie": 10,
        "three_card_bust_pushes": True,
    },
    "break-the-house": {"seats": 7, "dealer_hits_soft_17": True},
    "break-the-house-2d": {"seats": 7, "decks": 2, "penetration": 0.6, "dealer_hits_soft_17": True},
    "bust-bonus": {"seats": 7, "dealer_hits_soft_17": True},
}


def table_rules(game):
    whens = {key: when for key in WHEN_KEYS if (when := getattr(game, key))}
    tests = {key: when.model_dump(exclude_defaults=True) for key, when in whens.items()}
    return game.model_dump(mode="json", include=TABLE_KEYS) | tests


def pays(bet):
    return [odds.profit for _, odds in bet.prizes]


@pytest.mark.parametrize("id", GAMES)
def test_table_rules(id):
    assert table_rules(load_game(id)) == CLASSIC | CHANGES[id]


def test_a_file_that_says_nothing_is_classic():
    game = Game(id="bare", name="Bare")
    assert table_rules(game) == CLASSIC
    assert game.limits == load_game("classic").limits


def test_quantum_has_the_fitted_weights():
    fitted, multipliers = reference("quantum.json"), load_game("quantum").multipliers
    assert {str(e.times): e.weight for e in multipliers.mix} == fitted["multiplier_weights"]
    assert {id: kind.weight for id, kind in multipliers.rounds.items()} == fitted["round_weights"]
    assert {id: (kind.cards, kind.times) for id, kind in multipliers.rounds.items()} == {
        "three": (3, None),
        "five": (5, None),
        "power": (5, 200),
        "ultra": (1, 1000),
    }


def test_quantum_pay_tables():
    assert {id: (bet.per, pays(bet)) for id, bet in load_game("quantum").side_bets.items()} == {
        "players-pair": ("seat", [25, 12, 6]),
        "dealers-pair": ("round", [25, 12, 6]),
        "21+3": ("seat", [100, 40, 30, 10, 5]),
    }


@pytest.mark.parametrize(
    ("id", "table", "odds"),
    [
        ("break-the-house", 1, [250, 50, 30, 10, 6, 2]),
        ("break-the-house", 2, [200, 40, 30, 10, 5, 2]),
        ("break-the-house", 3, [250, 40, 20, 10, 4, 2]),
        ("break-the-house", 4, [100, 30, 15, 7, 4, 2]),
        ("break-the-house-2d", 1, [40, 20, 10, 7, 2]),
        ("break-the-house-2d", 2, [50, 30, 10, 5, 2]),
        ("break-the-house-2d", 3, [40, 20, 10, 4, 2]),
    ],
)
def test_break_the_house_pay_tables_and_their_deck_counts(id, table, odds):
    choice = {"side_bets.break-the-house.paytable": table}
    for decks in range(1, 9):
        if decks in ((2,) if id.endswith("2d") else (6, 8)):
            assert (
                pays(load_game(id, choice | {"decks": decks}).side_bets["break-the-house"]) == odds
            )
        else:
            with pytest.raises(RuleError, match=f"pay table {table} is for .* has {decks}"):
                load_game(id, choice | {"decks": decks})


def test_bust_bonus_pay_table():
    odds = pays(load_game("bust-bonus").side_bets["bust-bonus"])
    # 888, then by up-card from the ace to the ten.
    assert odds[0::2] == [75, 50, 25, 15, 10, 5, 3, 15, 10, 20, 20]
    assert odds[1::2] == [25, 3, 1, 1, 1, 1, 1, 2, 2, 2, 2]


@pytest.mark.parametrize("id", GAMES)
def test_100_is_a_valid_stake_for_every_bet(id):
    game = load_game(id)
    for bet in ("main", *game.side_bets):
        assert game.bet_limits(bet).min <= 100 <= game.bet_limits(bet).max
        assert 100 % game.step(bet) == 0


@pytest.mark.parametrize(
    ("decks", "share", "cards"), [(6, 0.75, 234), (2, 0.6, 63), (5, 0.55, 143)]
)
def test_the_cut_card_is_free_of_float_error(decks, share, cards):
    assert load_game("classic", {"decks": decks, "penetration": share}).cut_card == cards
