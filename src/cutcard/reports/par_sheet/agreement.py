"""What a par sheet says of its simulation."""

from collections.abc import Iterable, Iterator

from cutcard.reports.par_sheet.contents import ParSheet
from cutcard.rules.errors import counted
from cutcard.rules.game import MAIN
from cutcard.studies.cross_check.checks import (
    MOST_APART,
    Check,
    Part,
    Subject,
    within,
)
from cutcard.studies.cross_check.main_bet import BY_BASIC_STRATEGY

TITLE = "Simulation"
UNDER = (
    "The simulated figure is under each calculated one. Errors apart is the widest gap of those."
)

_WORDS = {
    Part.FIGURE: "{}",
    Part.LINE: "Probability of the line {}",
    Part.UPCARD: "Against {}",
    Part.UPCARD_LINE: "Probability of a line against {}",
    Part.RESULT: "Probability of the result {}",
    Part.KIND: "EV of the kind of round {}",
    Part.KIND_RTP: "RTP of the kind of round {}",
    Part.HANDS: "Hands a round settled by the line {}",
    Part.MULTIPLIER: "Hands a round paid the top multiplier {}",
    Part.DEALER: "Dealer's outcome, showing {}",
    Part.TENS: "Hit rate when the seat's ten-value cards number {}",
    Part.PAYTABLE: "Pay table {}",
}
_MOST_NAMED = 5


def in_words(subject: Subject) -> str:
    return _WORDS[subject.part].format(subject.name).strip()


def group(sheet: ParSheet, bet: str, part: Part, of: str, names: Iterable[str]) -> dict[str, Check]:
    """The checks that some figures have, within one pay table or what the dealer shows."""
    in_use = part is Part.PAYTABLE and of == sheet.game.side_bets[bet].paytable
    checks = {
        name: sheet.check(bet, name) if in_use else sheet.check(bet, within(of, name), part)
        for name in names
    }
    return {name: check for name, check in checks.items() if check}


def widest(checks: Iterable[Check]) -> Check | None:
    return max(checks, key=lambda check: abs(check.apart), default=None)


def verdict(sheet: ParSheet) -> str:
    found = sheet.cross_check
    if not found.checks:
        return "No figure was checked by simulation."
    checked = f"A simulation of {found.rounds:,} rounds, from seed {found.seed}, checks"
    total, furthest = len(found.checks), max(abs(check.apart) for check in found.checks.values())
    if wrong := len(found.disagreements):
        return f"{checked} {total} figures, and disagrees with {wrong}."
    return (
        f"{checked} {total} figures. All agree: the widest gap is {furthest:.1f} standard errors."
    )


def warnings(sheet: ParSheet) -> Iterator[str]:
    found, name = sheet.cross_check, sheet.game.bet_name
    subjects = sorted(found.disagreements, key=lambda each: -abs(found.checks[each].apart))
    for each in subjects[:_MOST_NAMED]:
        apart = f"{abs(found.checks[each].apart):,.1f} standard errors"
        is_rough = each.bet == MAIN and sheet.is_approximate(each.name, each.part)
        why = " That figure is approximate for split hands." * is_rough
        yield f"The simulation disagrees, by {apart}. {name(each.bet)}: {in_words(each)}.{why}"
    if more := len(subjects[_MOST_NAMED:]):
        yield f"It disagrees with {counted(more, 'more figure')}."
    for bet, why in found.refused.items():
        yield f"{name(bet)} could not be simulated in full: {why}."


def method(sheet: ParSheet) -> Iterator[str]:
    found = sheet.cross_check
    yield verdict(sheet)
    if not found.checks:
        return
    yield (
        "The simulator deals and plays each round, on the assumptions of the calculated figures: a "
        "fresh shoe every round, flat bets and best play. It takes its moves from the analyser, so "
        "it checks what that play returns, and not that no play is better."
    )
    yield (
        f"The main bet, insurance and the side bets each have a run of {found.rounds:,} rounds on "
        f"one seat, and so does each other pay table. A chart and the full table each have "
        f"{found.fewer_rounds:,}. The dealer's outcomes and insurance by the seat's cards are "
        "counted in the main bet's run, where the dealer plays every hand out. The same "
        "rounds, seed and version give the same figures."
    )
    if sheet.main.kinds:
        yield (
            "Rare kinds of round are played more often than they come, and weighted by their "
            "chance. Each reveal is played many times, so which were drawn is part of the error."
        )
    yield (
        "A simulated figure's standard error is the larger of the one measured in the run and the "
        "one that the calculation predicts, since a run can miss a rare win."
    )
    yield (
        "Errors apart is the simulated figure less the calculated one, in standard errors. More "
        f"than {MOST_APART} is marked as a disagreement; chance does that to about one figure in "
        "16,000. A long enough run will also show up a figure that is only approximate."
    )
    yield (
        "A figure that is only arithmetic on checked ones, such as a band, has no check of its "
        "own. Nor have the gains of single decisions, the largest win, or the single lines of a "
        "pay table that is not in use."
    )
    if sheet.strategy.by_basic_strategy and not sheet.check(MAIN, BY_BASIC_STRATEGY):
        yield "The return of ordinary basic strategy is not simulated for this game."
