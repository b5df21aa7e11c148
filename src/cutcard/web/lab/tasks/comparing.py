"""Two variants side by side: each bet's figures, and the rules in which they differ."""

from collections.abc import Iterator
from dataclasses import dataclass

from cutcard.maths.work import Work
from cutcard.rules import wording
from cutcard.rules.condition_wording import condition_in_words
from cutcard.rules.game import MAIN, Game
from cutcard.rules.summary import TABLE_KEYS
from cutcard.web.lab.asks import Comparing
from cutcard.web.lab.editor.labels import choice_in_words, label_of
from cutcard.web.lab.messages import Answer
from cutcard.web.lab.tasks.fragments import fragment
from cutcard.web.lab.tasks.headline import Headline
from cutcard.web.lab.tasks.main_bet import headline_of
from cutcard.web.lab.tasks.side_bet import odds_of


@dataclass(frozen=True)
class _Bet:
    name: str
    headlines: list[Headline | None]  # None where a variant lacks the bet, or it is not solved.
    differences: list[tuple[str, str | None, str | None]]

    @property
    def edge_change(self) -> float | None:
        one, other = self.headlines
        return other.edge - one.edge if one and other else None

    @property
    def is_the_same(self) -> bool:
        return not self.differences and self.headlines[0] == self.headlines[1]


def at_once(ask: Comparing, work: Work) -> Answer:
    """Without the main bet of a game that has multiplier cards."""
    return _compared(ask, work, solves_multipliers=False)


def in_full(ask: Comparing, work: Work) -> Answer:
    return _compared(ask, work, solves_multipliers=True)


def _compared(ask: Comparing, work: Work, solves_multipliers: bool) -> Answer:
    games = ask.other.rules().game, ask.draft.rules().game
    mains = [
        headline_of(game, work) if solves_multipliers or not game.multipliers else None
        for game in games
    ]
    bets = [_Bet(games[1].bet_name(MAIN), mains, _differences(games, MAIN))]
    for id, bet in (games[0].side_bets | games[1].side_bets).items():
        headlines = [
            Headline.of(odds_of(game, id).returns) if id in game.side_bets else None
            for game in games
        ]
        bets.append(_Bet(bet.name, headlines, _differences(games, id) if all(headlines) else []))
    bets.sort(key=lambda bet: bet.is_the_same)
    return {"html": fragment("comparison", bets=bets, unsolved=not all(mains))}


def _differences(games: tuple[Game, Game], bet: str) -> list[tuple[str, str | None, str | None]]:
    one, other = (dict(_table(game) if bet == MAIN else _terms(game, bet)) for game in games)
    rows = ((label, one.get(label), other.get(label)) for label in other | one)
    return [row for row in rows if row[1] != row[2]]


def _table(game: Game) -> Iterator[tuple[str, str]]:
    for key, value in game:
        if key in TABLE_KEYS:
            flag = "Yes" if value else "No"
            yield label_of((key,)), flag if isinstance(value, bool) else choice_in_words(key, value)
    if game.multipliers:
        yield from wording.round_frequencies(game.multipliers)
        for times, chance in wording.mix_frequencies(game.multipliers):
            yield f"Cards at {times}", chance


def _terms(game: Game, id: str) -> Iterator[tuple[str, str]]:
    bet = game.side_bets[id]
    yield "Terms", " ".join(wording.side_bet_rules(bet))
    for line in bet.lines:
        yield f"{line.name} pays", str(line.odds(bet.paytable))
        yield f"{line.name} wins on", condition_in_words(line.when)
