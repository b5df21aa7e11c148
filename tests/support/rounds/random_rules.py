"""Random rules, as plain tables of what a rule file would say."""

from cutcard.rules.game import Game
from tests.support.rounds.rule_data import document

YES_OR_NO = [False, True]

TABLE_RULES = {
    "decks": [6, 2, 8, 1, 3, 4, 5, 7],
    "penetration": [0, 0.5, 1],
    "dealer_hits_soft_17": YES_OR_NO,
    "peek": ["never", "ace", "ace-and-ten"],
    "double_returned_against_ten": YES_OR_NO,
    "double_on": ["any", "9-11", "10-11"],
    "double_after_split": YES_OR_NO,
    "max_split_hands": [4, 3, 2, 1],
    "resplit_aces": YES_OR_NO,
    "hit_split_aces": YES_OR_NO,
    "surrender": ["none", "late"],
    "blackjack_pays": ["3:2", "6:5", "1:1", "2:1", "7:3"],
    "charlie": [0, 3, 4, 5, 7, 10],
    "three_card_bust_pushes": YES_OR_NO,
}


def _line(name, pays, *flags, **when):
    return {"name": name, "pays": pays, "when": when, **dict.fromkeys(flags, True)}


LINES = [
    *document("spanish-21")["lines"],
    *document("free-bet")["lines"],
    _line("Ties lose", "lose", result="tie"),
    _line("Ties win", "1:1", result="tie", total={"min": 20}),
    _line("Blackjacks tie", "1:2", blackjack=True, dealer_blackjack=True),
    _line("Diamond blackjack", "2:1", "at_once", blackjack=True, suit="diamonds"),
    _line("Five cards", "2:1", "at_once", count=5),
    _line("Two tens", "push", "at_once", count=2, hard_total=20, split=False),
    _line("Hard 16 is out", "lose", "at_once", hard_total=16, count={"min": 3}),
    _line("Doubled win", "6:5", doubled=True, result="win"),
    _line("Split 20", "push", "against_blackjack", split=True, total=20),
    _line("Split aces' 21", "blackjack", "at_once", split_aces=True, count=2, total=21),
    _line("Long bust", "3:2", dealer={"bust": True, "count": {"min": 4}}),
    _line("Beaten by a six", "push", upcard="6", result="lose"),
    _line("Multiplied tie", "1:1", multiplied=True, result="tie"),
]
VARIANT_RULES = TABLE_RULES | {
    "removed_ranks": ["", "", "T", "9 T", "5", "J Q K"],
    "dealer_cards_face_up": [False] * 5 + [True],
    "blackjack_takes": ["all", "original", "one-a-hand"],
    "insurance_pays": ["2:1", "2:1", "none", "5:2"],
    "double_on": ["any", "any", "9-11", "11", "4-16", "any", "none"],
    "max_doubles": [1, 2, 3],
    "rescue": YES_OR_NO,
    "surrender": ["none", "late", "early", "early-ten"],
    "charlie": [0, 0, 0, 4, 5, 7],
    "hit_when": [{}, {}, {}, {"split_aces": False}, {"hard_total": {"max": 16}}],
    "double_when": [
        {"count": 2, "split_aces": False},
        {"count": 2},
        {"count": {"min": 2}},
        {"any_of": [{"count": 2}, {"count": 3, "soft": True}]},
        {"count": 2, "upcard": "2-9"},
    ],
    "split_when": [{}, {}, {"same_rank": True}, {"how_many": {"5": 0}}, {"upcard": "2-K"}],
    "surrender_when": [
        {"count": 2, "split": False},
        {},
        {"count": 2, "split": False, "hard_total": {"min": 12}},
    ],
    "free_double_when": [
        None,
        None,
        {},
        {"count": 2, "soft": False, "total": {"min": 9, "max": 11}},
        {"doubled": True},
    ],
    "free_split_when": [None, None, {}, {"includes": "A-9"}, {"split": False}],
}
_FACE_UP = {"peek": "never", "insurance_pays": "none"}

# Bets on how the seat's play ends.
BETS_ON_PLAY = {
    "pot-of-gold": document("free-bet")["side_bets"]["pot-of-gold"],
    "last-hand": {
        "name": "Last Hand",
        "looks_at": "seat-hand",
        "lines": [
            _line("Blackjack", "5:1", blackjack=True),
            _line("Long hand", "3:1", count={"min": 4}, bust=False),
            _line("Bust", "push", bust=True),
        ],
    },
    "hedge": {
        "name": "Hedge",
        "looks_at": "seat",
        "lines": [_line("Loss", "1:1", main_bet="lose"), _line("Push", "2:1", main_bet="push")],
    },
}


def random_rules(random):
    """Any mix of every key that is not refused."""
    while True:
        rules = {key: random.choice(values) for key, values in VARIANT_RULES.items()}
        rules["lines"] = random.sample(LINES, random.randint(0, 4))
        if rules["dealer_cards_face_up"]:
            rules |= _FACE_UP
        if game_of(rules):
            return rules


def game_of(rules, **others):
    """None if the rules are refused."""
    try:
        return Game(id="random", name="Random", **rules, **others)
    except ValueError:
        return None
