"""`cutcard exposure`: what a game can cost the house, and the limits that cap it."""

from dataclasses import replace
from typing import Annotated

import typer

from cutcard.cli.options import Bets, GameName, Json, Set, Workers, read_game
from cutcard.cli.quantities import positive_up_to, whole_between
from cutcard.rules.errors import CutcardError, quoted
from cutcard.rules.money import FUN, Currency, known_currencies
from cutcard.studies.exposure import (
    LEAST_CONFIDENCE,
    MOST_CONFIDENCE,
    MOST_ROUNDS,
    USUAL_CONFIDENCE,
    USUAL_ROUNDS,
)


def _read_confidence(text: str) -> float:
    number = positive_up_to(100)(text)
    share = round(number / 100, 12) if number > 1 else number
    least, most = LEAST_CONFIDENCE, MOST_CONFIDENCE
    if not least <= share <= most:
        raise typer.BadParameter(f"{quoted(text)} will not do; use {least:.0%} to {most:.2%}")
    return share


_Currency = Annotated[
    str, typer.Option(metavar="CODE", help="Read the limits as minor units of this currency.")
]
_Rounds = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help=f"That the reserve must last; {USUAL_ROUNDS:,} unless given.",
        parser=whole_between(1, MOST_ROUNDS),
    ),
]
_Confidence = Annotated[
    float | None,
    typer.Option(
        metavar="C",
        help=f"That it does last; {USUAL_CONFIDENCE:.0%} unless given.",
        parser=_read_confidence,
    ),
]
_MaxLoss = Annotated[
    str | None,
    typer.Option(
        metavar="AMOUNT",
        help="Propose limits under which no round loses more, such as 250,000.00, and use them.",
    ),
]
_CutCard = Annotated[
    bool,
    typer.Option(
        "--cut-card",
        help="Keep the rule file's cut card, as FUN does. Other currencies shuffle every round.",
    ),
]
_BoundsOnly = Annotated[
    bool, typer.Option("--bounds-only", help="Leave out the figures that need a simulation.")
]


def exposure(
    game: GameName,
    currency: _Currency = FUN.code,
    cut_card: _CutCard = False,
    max_loss: _MaxLoss = None,
    rounds: _Rounds = None,
    confidence: _Confidence = None,
    bounds_only: _BoundsOnly = False,
    bets: Bets = None,
    workers: Workers = None,
    assignments: Set = None,
    as_json: Json = False,
) -> None:
    """The most that a round can win, the reserve to hold, and what a counter wins."""
    # Imported here so that other commands need not wait for numpy.
    from cutcard.cli.operate.exposure.printing import exposure_json, print_bounds, print_outlook
    from cutcard.cli.operate.exposure.survey_cache import cached_survey
    from cutcard.house.games.limit_sheets import bound_by, sheet_of
    from cutcard.house.games.limits import check_playable
    from cutcard.house.office.games.exposure import exposure_of, within_loss

    rules, money = read_game(game, assignments, bets or ()), _read_currency(currency)
    written = rules.game
    check_playable(written, rules.name)
    if cut_card and not written.cut_card:
        raise CutcardError(f"{written.id} has no cut card; try one with --set penetration=0.75")
    rules = bound_by(rules, replace(sheet_of(written), cut_card=cut_card or money == FUN))
    loss = None if max_loss is None else money.read(max_loss)
    if loss is not None:
        rules = within_loss(rules, money, loss)
    lasting = rounds or USUAL_ROUNDS, confidence or USUAL_CONFIDENCE
    found = exposure_of(rules, money, None, *lasting)
    if not as_json:
        print_bounds(rules.game, found, money, loss)
    if not bounds_only:
        found = exposure_of(rules, money, cached_survey(written, workers), *lasting)
    if as_json:
        print(exposure_json(found))
    else:
        print_outlook(rules.game, found, money)


def _read_currency(code: str) -> Currency:
    if found := known_currencies().get(code.strip().upper()):
        return found
    raise CutcardError(f"{quoted(code)} is not an ISO 4217 currency; use a code such as EUR or JPY")
