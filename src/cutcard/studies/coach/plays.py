"""The best play of a hand, what ordinary strategy would do, and which rule parts the two."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from cutcard.engine.view import HandView
from cutcard.maths.main_bet.advice import Question, solve_hand
from cutcard.rules.cards import RANKS, Card, Total, total
from cutcard.rules.game import Game, Move
from cutcard.rules.main_bet.hand import Stake
from cutcard.rules.multipliers import Reveal
from cutcard.studies.coach.coaching import Decision, is_best, ranked
from cutcard.studies.coach.observation import Observation
from cutcard.studies.coach.reasons import Cause, situation, why
from cutcard.studies.strategy import ORDINARY_RULES

_GOLDEN_CHIP = "The figures count your Golden Chip as cash, but a surrender refunds none of it."


@dataclass(frozen=True, slots=True)
class _Question:
    cards: tuple[Card, ...]
    upcard: Card
    reveal: Reveal = ()
    split_from: Card | None = None
    other_hands: int = 0
    undone: tuple[Cause, ...] = ()  # The rules to take as ordinary.


class Plays:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._solved = lru_cache(maxsize=4096)(self._solve)
        keys = [key for key, usual in ORDINARY_RULES.items() if getattr(game, key) != usual]
        self._unusual = tuple(cause for cause in Cause if cause.value in keys)

    def decision(self, observed: Observation, hand: HandView) -> Decision:
        others, legal = len(observed.hands_of(hand.seat)) - 1, observed.view.legal
        asked = _Question(
            hand.cards, observed.upcard, observed.view.reveal, observed.split_from(hand), others
        )
        values = {move: ev for move, ev in self._solved(asked).items() if move in legal}
        has_chip = observed.has_golden_chip(hand.seat) and hand.hand == 0
        if has_chip and Move.SURRENDER in values:
            values[Move.SURRENDER] = -1.0
        choices = ranked(values, hand.stake)
        best = choices[0].action

        moves = [move for move in values if not (has_chip and move == Move.SURRENDER)]
        usual = self._ordinary(asked, moves)
        ordinary = max(usual, key=usual.__getitem__)
        reason = None
        if not is_best(ordinary, values):
            cause = self._cause(asked, moves, best)
            reason = why(self._game, cause, hand, asked.reveal, best)
        return Decision(
            seat=hand.seat,
            hand=hand.hand,
            situation=situation(hand, observed.upcard, Move.SPLIT in legal),
            stake=hand.stake,
            best=best,
            choices=choices,
            ordinary=ordinary,
            why=reason,
            note=_GOLDEN_CHIP if has_chip else None,
        )

    def _ordinary(self, asked: _Question, moves: list[str]) -> dict[str, float]:
        """As a chart has it: a pair by its cards, and any other hand by its total alone."""
        plain = _Question(asked.cards, asked.upcard, undone=self._unusual)
        values = dict.fromkeys(moves, 0.0)
        alike = [(plain.cards, 1)]
        if Move.SPLIT not in moves:
            alike = list(_two_card_hands(self._game, total(asked.cards), asked.upcard)) or alike
        elif Move.HIT not in moves:  # Split aces, which may only be split again or stood on.
            return values | {Move.SPLIT.value: 1.0}
        for cards, ways in alike:
            solved = self._solved(replace(plain, cards=cards))
            for move in moves:
                values[move] += ways * solved[move]
        return values

    def _cause(self, asked: _Question, moves: list[str], best: str) -> Cause:
        """Takes away one unusual thing after another, until the best play changes."""
        for cause, plainer in self._plainer(asked):
            solved = self._solved(plainer)
            if not is_best(best, {move: solved[move] for move in moves}):
                return cause
        return Cause.EXACT_CARDS

    def _plainer(self, asked: _Question) -> Iterator[tuple[Cause, _Question]]:
        held = tuple(shown for shown in asked.reveal if shown.card in asked.cards)
        yield Cause.MULTIPLIER_TO_COME, replace(asked, reveal=held)
        yield Cause.MULTIPLIER_HELD, replace(asked, reveal=())
        for count, cause in enumerate(self._unusual, start=1):
            yield cause, replace(asked, reveal=(), undone=self._unusual[:count])

    def _solve(self, asked: _Question) -> dict[str, float]:
        ordinary = {cause.value: ORDINARY_RULES[cause.value] for cause in asked.undone}
        game = self._game.model_copy(update=ordinary)
        stake = Stake().parted(False, asked.split_from.is_ace)[0] if asked.split_from else Stake()
        split = asked.split_from, asked.other_hands
        return solve_hand(
            game, Question(asked.cards, (asked.upcard,), asked.reveal, stake, *split)
        ).ev


def _two_card_hands(
    game: Game, wanted: Total, upcard: Card
) -> Iterator[tuple[tuple[Card, ...], int]]:
    """Those with this total, pairs aside, and the ways to deal each."""
    left = Counter({Card(f"{rank}s"): 4 * game.decks for rank in RANKS[:10]})
    left[Card("Ts")] *= 4
    left[Card(f"{RANKS[upcard.points - 1]}s")] -= 1
    for first, second in combinations(left, 2):
        if total((first, second)) == wanted:
            yield (first, second), left[first] * left[second]
