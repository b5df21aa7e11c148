"""A bet as a counter sees it: its effects of removal, and its EV from any shoe."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.compiled.tables import compiled
from cutcard.maths.hands import CARD_VALUES, VALUE_NAMES, value_of
from cutcard.maths.main_bet.best_chart import solver_for_chart
from cutcard.maths.main_bet.solved_round import PROFIT, SolvedRound
from cutcard.maths.model import GameModel
from cutcard.maths.side_bets.analysis import side_bet_odds
from cutcard.maths.side_bets.any_shoe import SideBetEv
from cutcard.maths.side_bets.chances import UpcardChances
from cutcard.maths.side_bets.line_matcher import Cards
from cutcard.maths.side_bets.played.bet import PlayedBet
from cutcard.maths.side_bets.weighted_deals import pile_of
from cutcard.maths.work import Work
from cutcard.rules.cards import DECK, Card
from cutcard.rules.errors import CutcardError, quoted, suggestion
from cutcard.rules.game import MAIN, Game
from cutcard.studies.countability.findings import Effects
from cutcard.studies.countability.tags import correlation, in_deck, practical_tags, without_rounding


class CountedByPlay:
    """A bet that depends on the play, so that a shoe takes too long to value exactly."""

    after_deal, is_exact, cost = False, False, 0.0

    def __init__(self, game: Game, work: Work, ev_without: Callable[[Cards], float]) -> None:
        kinds = [kind for _, kind in compiled(game).kinds if kind]
        gone = [(), *(kind[:1] for kind in kinds)]
        ev, *after = work.run("Solving effects of removal", ev_without, gone)
        gains = np.subtract(after, ev) @ np.array(list(map(pile_of, kinds)))
        self._game, self._effects = game, _effects(game, 1.0, ev, gains)

    def effects(self, upcards: tuple[str, ...]) -> Effects:
        return self._effects

    def ev(self, shoes: Floats, *_: Floats | None) -> Floats:
        """Estimated from the effects, since solving a shoe takes as long as a million rounds."""
        removal = np.array(self._effects.removal)
        removal -= removal[in_deck(self._game)].mean()
        loses = (self._game.shoe_size - 1) * shoes @ removal / shoes.sum(axis=1)
        ev: Floats = self._effects.ev - loses
        return ev


class CountedMainBet(CountedByPlay):
    """At best play for each shoe. Any multiplier cards are paid, but not played for."""

    def __init__(self, game: Game, work: Work) -> None:
        super().__init__(game, work, partial(main_bet_ev, game))


class CountedSideBet(SideBetEv):
    def __init__(self, game: Game, bet_id: str) -> None:
        super().__init__(game, game.side_bets[bet_id])
        self._game, self.after_deal = game, bet_id in game.after_deal_bets
        # Either way, the seat's later cards matter, and `ev` knows nothing of them.
        self.is_exact = not (self.after_deal or game.side_bets[bet_id].pushes_if_seat_busts_with)
        self._effects: dict[tuple[str, ...], Effects] = {}

    def effects(self, upcards: tuple[str, ...]) -> Effects:
        """Against the up-cards of these values; against any if none is named."""
        if upcards not in self._effects:
            values = [VALUE_NAMES.index(name) for name in upcards or VALUE_NAMES]
            shoes = (self._game.decks - np.eye(len(DECK) + 1, len(DECK), -1)) * in_deck(self._game)
            among = shoes * np.isin(CARD_VALUES, values)
            evs, chance = self.ev(shoes, among), float(self.chance_open(shoes, among)[0])
            self._effects[upcards] = _effects(self._game, chance, float(evs[0]), evs[1:] - evs[0])
        return self._effects[upcards]


CountedBet = CountedByPlay | CountedSideBet


def counted_bet(game: Game, bet_id: str, work: Work) -> CountedBet:
    """Raises `NotExactError` for a bet that only a simulation can price."""
    if bet_id == MAIN:
        return CountedMainBet(game, work)
    if bet_id not in game.side_bets:
        hint = suggestion(bet_id, [MAIN, *game.side_bets])
        raise CutcardError(f"{game.name} has no bet {quoted(bet_id)}; {hint}")
    work.tell("Solving effects of removal", 0, 1)
    if not game.side_bets[bet_id].depends_on_play:
        return CountedSideBet(game, bet_id)
    played = PlayedBet(game, game.side_bets[bet_id])
    # In this process, since the solved play is too large to send to another.
    return CountedByPlay(game, Work(progress=work.progress), partial(_ev, game, bet_id, played))


def _ev(game: Game, bet_id: str, played: PlayedBet, gone: Cards) -> float:
    chances = UpcardChances(Fraction(1), played.chances(*gone))
    return side_bet_odds(game, bet_id, {"any": chances}).returns.ev


def values_in(game: Game) -> tuple[str, ...]:
    return tuple(dict.fromkeys(VALUE_NAMES[value_of(card)] for card in game.deck))


def main_bet_ev(game: Game, gone: Sequence[Card]) -> float:
    solver = solver_for_chart(GameModel(game, gone=gone), None)
    return float(SolvedRound(solver).result()[PROFIT, 0])


def _effects(game: Game, chance: float, ev: float, gains: Floats) -> Effects:
    removal = without_rounding(gains)
    tags = practical_tags(removal, game)
    return Effects(chance, ev, removal, tags, correlation(tags, removal, game) if tags else None)
