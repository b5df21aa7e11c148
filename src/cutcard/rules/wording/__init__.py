"""A game's rules in words, written from its rule file.

A rule has one sentence. Help and the par sheet list some of them, and `rules.rulebook` numbers them
all for the floor pack and the dealer school.
"""

from cutcard.rules.main_bet.wording import line_rules
from cutcard.rules.wording.basics import BASICS, move_name, moves, on_top_rule
from cutcard.rules.wording.side_bet_lines import line_meaning
from cutcard.rules.wording.side_bets import push_rule, side_bet_rules
from cutcard.rules.wording.table import (
    assumptions,
    dealer_rule,
    decks,
    missing_ranks,
    mix_frequencies,
    multiplier_rules,
    round_frequencies,
    rules_of_play,
    table_rules,
    top_prize,
)

__all__ = [
    "BASICS",
    "assumptions",
    "dealer_rule",
    "decks",
    "line_meaning",
    "line_rules",
    "missing_ranks",
    "mix_frequencies",
    "move_name",
    "moves",
    "multiplier_rules",
    "on_top_rule",
    "push_rule",
    "round_frequencies",
    "rules_of_play",
    "side_bet_rules",
    "table_rules",
    "top_prize",
]
