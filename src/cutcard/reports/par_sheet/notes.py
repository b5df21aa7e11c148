"""The sentences and labels that both forms of a par sheet print."""

from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import version

from cutcard.code_version import CODE_VERSION
from cutcard.maths.main_bet.analysis import Return
from cutcard.maths.main_bet.hand_counts import Line
from cutcard.maths.reveals.frequencies import Rate
from cutcard.reports import main_bet
from cutcard.reports.analysis import side_bets_method
from cutcard.reports.par_sheet import agreement
from cutcard.reports.par_sheet.contents import ParSheet
from cutcard.reports.par_sheet.result_tables import method
from cutcard.reports.par_sheet.reveal_tables import play_assumed
from cutcard.rules import wording
from cutcard.rules.errors import counted
from cutcard.rules.main_bet.wording import line_in_words, worded

LINES_NOTE = (
    "The first line that fits a hand settles it, in place of the comparison of totals. A hand that "
    "is settled at once, as a blackjack is, skips any line that tests the dealer's hand. A split "
    "can bring a line more than once in a round. A count with no standard error is exact."
)
WIN_NOTE = (
    "Wins are profit, without the stakes returned, at the largest bet that the default limits "
    "allow. They take any legal play, not only best play."
)
LIMITS_NOTE = "Doubles, splits and insurance come on top."


def table_bound(sheet: ParSheet) -> str:
    return (
        f"Upper bound: {counted(sheet.game.seats, 'seat')}, one player's limit spent on the "
        "longest odds first, as if every best result could come at once"
    )


def scope(sheet: ParSheet) -> str | None:
    """Says so if the main bet's figures are not those of the whole game."""
    if sheet.reveal is None or sheet.game.multipliers is None:
        return None
    shown = " ".join(map(str, sheet.reveal))
    which = f"the reveal {shown}" if shown else "a round with no multiplier cards"
    return f"The main bet's figures are for {which} only, not for the whole game."


def assumptions(sheet: ParSheet) -> list[str]:
    """For beside the returns."""
    return [*filter(None, [play_assumed(sheet)]), *wording.assumptions(sheet.game), main_bet.BASES]


def warnings(sheet: ParSheet) -> Iterator[str]:
    yield from main_bet.warnings(sheet.main)
    for bet in sheet.side_bets:
        yield from bet.warnings
    yield from sheet.unanalysed.values()
    yield from agreement.warnings(sheet)


def edition(sheet: ParSheet) -> str:
    """For the head of the sheet and the foot of each page."""
    return f"{sheet.written}, cutcard {version('cutcard')}"


def identity(sheet: ParSheet) -> list[tuple[str, str]]:
    game, digest = sheet.game, sheet.contents and sha256(sheet.contents).hexdigest()
    return [
        ("Game id", f"{game.id} (code {game.code})" if game.code else game.id),
        ("Rule file", sheet.file.name),
        ("SHA-256 of the file's bytes", digest or "none: not a regular file"),
        ("Overrides", " ".join(sheet.changes) or "none"),
        ("Rules hash", sheet.file.version),
        ("Analysed by", f"cutcard {version('cutcard')}, code {CODE_VERSION}"),
        ("Date", f"{sheet.written} (UTC)"),
    ]


def methods(sheet: ParSheet) -> Iterator[str]:
    yield from main_bet.method(sheet.main)
    if any(bet.returns.rounds for bet in sheet.side_bets):
        yield side_bets_method(sheet.side_bets)
    elif sheet.side_bets:
        yield "Side bets' figures are exact: every deal from a fresh shoe is counted."
    yield (
        "The rules hash is the SHA-256 of the file's keys and values after any overrides, so "
        "comments, spacing and assumptions do not change it. It is the game's version at the "
        "table. The code is a hash of the source that works the figures out."
    )


def rules(sheet: ParSheet) -> Iterator[str]:
    yield from wording.table_rules(sheet.game)
    if sheet.game.multipliers:
        yield from wording.multiplier_rules()


def main_lines(sheet: ParSheet) -> Iterator[tuple[str, str, str, Rate]]:
    """Each one's name, its meaning, its odds and how often it settles a hand."""
    meanings: dict[Line, str] = {}
    for line in sheet.game.main_lines:  # A file may write out a line that a plain key also gives.
        meaning = line_in_words(worded(sheet.game, line), is_named=False)
        meanings.setdefault((line.name, line.odds), meaning)
    for key, meaning in meanings.items():
        yield key[0], meaning, str(key[1]), sheet.frequencies.lines.of(key.__eq__)


def method_of(sheet: ParSheet, figure: main_bet.Statistic) -> str:
    return method(figure.error > 0, sheet.is_approximate(figure.name))


def dealer_shows(sheet: ParSheet) -> str:
    return "dealer's hand" if sheet.game.dealer_cards_face_up else "up-card"


def dealer_title(sheet: ParSheet) -> str:
    return (
        f"Dealer outcomes by {'first two cards' if sheet.game.dealer_cards_face_up else 'up-card'}"
    )


def dealer_note(sheet: ParSheet) -> str:
    peek = "" if sheet.game.dealer_cards_face_up else ", and before any peek"
    return (
        f"From a fresh shoe, with the hand always played out{peek}. Each hand is under one "
        "outcome only, and blackjack is one of them."
    )


def chart_note(sheet: ParSheet) -> str:
    blind = sheet.game.multipliers and sheet.reveal is None
    player = "ignores the multiplier cards and " if blind else ""
    return (
        f"For a player who {player}goes by the hand's total and the {dealer_shows(sheet)}. "
        "A cost is the profit given up against best play, as a share of the opening bet."
    )


def ways_to_play(sheet: ParSheet) -> Iterator[tuple[str, Return, float]]:
    """Each with its return and its cost."""
    strategy = sheet.strategy
    yield "Best play" + " for each reveal" * bool(sheet.examples), strategy.best, 0.0
    yield "This chart", strategy.by_chart, strategy.cost_of(strategy.by_chart)
    if basic := strategy.by_basic_strategy:
        yield "Ordinary basic strategy", basic, strategy.cost_of(basic)


def main_win_standing(sheet: ParSheet) -> str:
    if sheet.largest_win.reached_by:
        return "No round can pay the main bet more, and the engine pays exactly this for:"
    return "The main bet's figure is an upper bound: no cards were found that reach it."
