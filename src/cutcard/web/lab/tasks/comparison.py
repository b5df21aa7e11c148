"""Two variants side by side: each bet's figures, and the rules in which they differ."""

from dataclasses import dataclass
from math import hypot

from cutcard.maths.work import Work
from cutcard.reports.numbers import rounded
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, Game
from cutcard.web.lab.bodies import CompareBody
from cutcard.web.lab.tasks.answers import Answer, Headline, fragment
from cutcard.web.lab.tasks.cost import odds_of
from cutcard.web.lab.tasks.differences import Difference, differences
from cutcard.web.lab.tasks.main_bet import headline_of, is_long

_LEAST_SHOWN = 5e-5  # Of a change in the edge.


@dataclass(frozen=True)
class _Bet:
    name: str
    headlines: list[Headline | None]  # None where a variant lacks the bet, or it is not solved.
    differences: list[Difference]
    refusal: str = ""  # Why a variant's bet could not be analysed.

    @property
    def edge_change(self) -> str | None:
        one, other = self.headlines
        if not (one and other):
            return None
        error = hypot(one.errors.get("edge", 0), other.errors.get("edge", 0))
        if abs(change := other.edge - one.edge) < max(2 * error, _LEAST_SHOWN):
            return None
        return f"{'up' if change > 0 else 'down'} {rounded(100 * abs(change), 100 * error, 2)}"

    @property
    def is_the_same(self) -> bool:
        return not (self.differences or self.refusal) and self.headlines[0] == self.headlines[1]


def at_once(body: CompareBody, work: Work) -> Answer:
    """Without the main bet of a game for which that is a long job."""
    return _compared(body, work, solves_all=False)


def in_full(body: CompareBody, work: Work) -> Answer:
    return _compared(body, work, solves_all=True)


def _compared(body: CompareBody, work: Work, solves_all: bool) -> Answer:
    games = body.other.rules().game, body.game()
    mains = [headline_of(game, work) if solves_all or not is_long(game) else None for game in games]
    bets = [_Bet(games[1].bet_name(MAIN), mains, differences(*games, MAIN))]
    bets += (_side_bet(games, id) for id in games[0].side_bets | games[1].side_bets)
    bets.sort(key=lambda bet: bet.is_the_same)
    variants = zip((body.other_name, "This draft"), games, strict=True)
    return {
        "html": fragment("comparison", bets=bets, variants=list(variants), unsolved=not all(mains))
    }


def _side_bet(games: tuple[Game, Game], id: str) -> _Bet:
    headlines: list[Headline | None] = [None, None]
    having = {place: game for place, game in enumerate(games) if id in game.side_bets}
    refusal = ""
    for place, game in having.items():
        try:
            headlines[place] = Headline.of(odds_of(game, id).returns)
        except Refusal as error:
            refusal = str(error)
    rows = differences(*games, id) if len(having) == len(games) else []
    return _Bet(having[max(having)].bet_name(id), headlines, rows, refusal)
