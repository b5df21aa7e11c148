"""An open blackjack platform for play money, in which a game is one rule file.

The names exported here are the public Python API, described in `docs/library.md`.
"""

from cutcard.engine.bets import Bet
from cutcard.engine.legality import legal_actions
from cutcard.engine.player import deal, play
from cutcard.engine.state import Round
from cutcard.engine.view import View, player_view
from cutcard.fairness.shuffle import shuffle
from cutcard.rules.errors import CutcardError, Refusal, RuleError
from cutcard.rules.files.rule_file import load_game
from cutcard.rules.game import Game

__all__ = [
    "Bet",
    "CutcardError",
    "Game",
    "Refusal",
    "Round",
    "RuleError",
    "View",
    "deal",
    "legal_actions",
    "load_game",
    "play",
    "player_view",
    "shuffle",
]
