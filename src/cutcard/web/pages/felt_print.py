"""What is printed on a table's cloth and posted on its placard, for any rule file."""

from collections.abc import Iterator
from typing import NamedTuple

from cutcard.reports.pay_grid import PayGrid, pay_grid
from cutcard.reports.pay_rows import Row, main_rows
from cutcard.rules.game import MAIN, Game
from cutcard.rules.main_bet.wording import WordedLine, blackjack_odds, special_lines, tie_odds
from cutcard.rules.odds import EVEN_MONEY, LOSE, PUSH, Odds
from cutcard.rules.wording import missing_ranks

_BAND_HOLDS, _ARC_HOLDS = 26, 62  # Characters.
_SHORT_NAME = 2  # Words.


class Print(NamedTuple):
    blackjack: Odds
    band: str
    arc: str


class Placard(NamedTuple):
    title: str
    bet: str
    rows: list[Row]
    is_plain: bool = False  # It has no prize to show, so a narrow screen does without it.
    grid: PayGrid | None = None  # The same odds, to post in place of the rows.


def print_of(game: Game) -> Print:
    """The cloth has room for a few of the rules. Help has them all."""
    slogans = list(_slogans(game))
    band = f"Insurance pays {game.insurance}" if game.insurance else None
    band = band or next((each for each in slogans if len(each) <= _BAND_HOLDS), "No insurance")
    arc = ""
    for slogan in slogans:
        longer = f"{arc} · {slogan}" if arc else slogan
        arc = longer if slogan != band and len(longer) <= _ARC_HOLDS else arc
    return Print(blackjack_odds(game), band, arc)


def _slogans(game: Game) -> Iterator[str]:
    """The most surprising first."""
    if tie_odds(game) != PUSH:
        yield "Dealer wins ties" if tie_odds(game) == LOSE else f"Ties pay {tie_odds(game)}"
    yield from (_slogan(line) for line in special_lines(game) if line.odds <= EVEN_MONEY)
    free = {"doubles": game.free_double_when, "splits": game.free_split_when}
    free_moves = " and ".join(moves for moves, when in free.items() if when is not None)
    has = {
        f"Free {free_moves}": free_moves,
        "Both dealer cards face up": game.dealer_cards_face_up,
        f"N{missing_ranks(game)[1:]}": game.removed_ranks,
        "Double-down rescue": game.rescue,
        "Redoubling": game.max_doubles > 1,
        f"{game.surrender.removesuffix('-ten').capitalize()} surrender": game.surrender != "none",
        "No peek": game.peek == "never" and not game.dealer_cards_face_up,
        f"Double on hard {game.double_on}": game.double_on not in ("any", "none"),
        "No doubling": game.double_on == "none",
    }
    yield from (slogan for slogan, holds in has.items() if holds)


def _slogan(line: WordedLine) -> str:
    verb = {EVEN_MONEY: "wins", PUSH: "pushes", LOSE: "loses"}.get(line.odds)
    is_subject = (
        verb and len(line.name.split()) <= _SHORT_NAME and verb[:3] not in line.name.lower()
    )
    return f"{line.name} {verb}" if is_subject else f"{line.name}: {line.odds}"


def placard_of(game: Game) -> Placard:
    """The main bet's bonuses, or else a side bet's odds, or else the ordinary ones."""
    bonuses = [Row(each.name, each.odds) for each in special_lines(game) if each.odds > EVEN_MONEY]
    if bonuses:
        return Placard("Bonuses", MAIN, bonuses)
    if not game.side_bets:
        return Placard("This table pays", MAIN, main_rows(game), is_plain=True)
    # A spot shows its bet's top prize, which is all that a bet of one line has to post.
    id, bet = min(game.side_bets.items(), key=lambda each: len(each[1].prizes) < 2)
    rows = [Row(line.name, odds, upcards=line.when.upcards) for line, odds in bet.prizes]
    return Placard(f"{bet.name} pays", id, rows, grid=pay_grid(game, bet))


def to_one(odds: Odds) -> str:
    """As short as can be, under a heading that says "to 1"."""
    return str(odds).removesuffix(" to 1").replace(" to ", ":")
