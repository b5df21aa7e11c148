"""A game's exposure at some limits, as the command and the office both give it."""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache, cached

from cutcard.house.games.limit_sheets import LimitSheet, bound_by, sheet_of
from cutcard.house.office.games.limit_proposal import propose
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.money import Currency
from cutcard.rules.wording import assumptions
from cutcard.studies.exposure.counter_wins import CounterWins, counter_wins
from cutcard.studies.exposure.largest_win import Ceiling, Ceilings
from cutcard.studies.exposure.long_run import Outlook, outlook_of
from cutcard.studies.exposure.survey.results import Survey

_MOST_VERSIONS = 128


@dataclass(frozen=True)
class Exposure:
    """Money is in minor units, and a win is net of its stake."""

    game: str
    version: str
    currency: str
    limits: LimitSheet
    largest_wins: dict[str, Ceiling]
    largest_round: Ceiling  # One player's.
    largest_shared_round: Ceiling
    surveyed: bool  # Until it is, there is no outlook and no counter.
    outlook: Outlook | None  # For players who do not count.
    counter: CounterWins | None
    warnings: list[str]
    assumptions: list[str]


def exposure_of(
    rules: RuleFile, currency: Currency, survey: Survey | None, rounds: int, confidence: float
) -> Exposure:
    game, ceilings = rules.game, _ceilings(rules)
    counter = counter_wins(game, survey) if survey else None
    return Exposure(
        game.id,
        rules.version,
        currency.code,
        sheet_of(game),
        ceilings.of_bets(game),
        ceilings.of_round(game),
        ceilings.of_round(game, players=game.seats),
        survey is not None,
        outlook_of(game, survey, rounds, confidence) if survey else None,
        counter,
        [*_ways_to_beat(game, counter), *(survey.warnings if survey else [])],
        assumptions(game),
    )


def _ways_to_beat(game: Game, counter: CounterWins | None) -> Iterator[str]:
    if not counter:
        return
    if counter.without_cut_card and counter.without_cut_card.win > 0:
        yield "At these limits the house can be beaten even if it shuffles after every round."
    elif (dealt := counter.as_dealt(game)) and dealt.win > 0:
        yield "This table keeps its cut card, so a player who counts cards beats the house."


def within_loss(rules: RuleFile, currency: Currency, max_loss: int) -> RuleFile:
    """The same rules with proposed limits."""
    return bound_by(rules, propose(rules, _ceilings(rules), currency, max_loss))


def largest_loss(rules: RuleFile) -> int:
    return _ceilings(rules).round_bound(rules.game, players=rules.game.seats)


@cached(LRUCache(_MOST_VERSIONS), key=lambda rules: rules.version, lock=Lock())
def _ceilings(rules: RuleFile) -> Ceilings:
    return Ceilings(rules.game)
