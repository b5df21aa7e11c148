"""Everything in a floor pack, gathered once so that the page and the Word file cannot disagree."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib.metadata import version
from itertools import count

from matplotlib.colors import to_hex, to_rgb

from cutcard.maths.main_bet.analysis import MainBet
from cutcard.maths.side_bets.analysis import SideBetOdds
from cutcard.reports import main_bet
from cutcard.reports.analysis import side_bets_method
from cutcard.reports.floor_pack import drawings, pay_tables
from cutcard.reports.floor_pack.document import (
    Blank,
    Block,
    Drawing,
    FloorPack,
    Heading,
    Paper,
    Part,
    Table,
    Text,
)
from cutcard.reports.floor_pack.for_players import rack_card, sign
from cutcard.reports.text import NO_FIGURE
from cutcard.rules import wording
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import MAIN, Game
from cutcard.rules.money import FUN
from cutcard.rules.rulebook import Rulebook, Topic, rulebook
from cutcard.rules.summary import table_limits
from cutcard.studies.side_bets.pricing import price_side_bets

_RULES, _PROCEDURE = "Rules of play", "Dealing procedure"
_CONTENTS = (
    (_RULES, "For the regulator: numbered rules, with limits, pay tables and edges"),
    (_PROCEDURE, "For dealers and surveillance, with places for the house's own rules"),
    ("Rack card", "For players, 4 by 9 inches"),
    ("Pay table", "A sign to post at the table"),
)
_DRAWINGS = {
    Topic.SIDEWAYS: drawings.sideways_cards,
    Topic.UPCARD_PLACE: drawings.upcard_place,
    Topic.SETTLE_ORDER: drawings.settling_order,
}
_BLANKS = {
    Topic.HOUSE_SHUFFLE: Blank(
        "For the house to complete: its shuffle",
        ("Shuffle, by hand or machine", "Cut", "Burn cards", "Changing the cards"),
    ),
    Topic.HOUSE_IRREGULARITY: Blank(
        "For the house to complete: irregularities",
        ("Misdeal", "Exposed card", "Card drawn in error", "Wrong bet or payout", "Dispute"),
    ),
}
_APPROVAL = Blank(
    "For the house to complete: approval",
    ("Casino", "Approved by", "Signature and date", "Regulator's reference", "In force from"),
)
_LIGHTEST = 0.36  # Of a colour's brightness, for white type to be read on it.


def gather(file: RuleFile, main: MainBet, changes: Sequence[str] = ()) -> FloorPack:
    """`main` is the long work, which the caller runs as it sees fit. `changes` are the options
    that alter the rules, as typed.
    """
    # A summary is free text, which a change may have made untrue.
    game = file.game.model_copy(update={"summary": None}) if changes else file.game
    book = rulebook(game)
    priced, unpriced = price_side_bets(game)
    odds = {bet.id: bet for bet in priced}
    warnings = [*main_bet.warnings(main), *(each for bet in priced for each in bet.warnings)]
    warnings += unpriced.values()
    cover: list[Block] = [Text(game.summary, "lead")] if game.summary else []
    cover += [_edges(game, main, odds), *(Text(each, "warning") for each in warnings)]
    cover += [Table("In this pack", (), _CONTENTS, prose=2), _identity(file, changes), _APPROVAL]
    parts = [
        Part(Paper.SHEET, game.name, "Floor pack", cover),
        Part(Paper.SHEET, _RULES, game.name, list(_rules_of_play(game, book, main, odds))),
        Part(Paper.SHEET, _PROCEDURE, game.name, list(_numbered(_procedure(game, book)))),
        *rack_card(game, book),
        *sign(game, book),
    ]
    footer = f"{game.id} · rules hash {file.version[:16]}"
    return FloorPack(f"{game.name}: floor pack", footer, _darkened(game.felt), parts, warnings)


def _edges(game: Game, main: MainBet, odds: dict[str, SideBetOdds]) -> Table:
    rows = [(game.bet_name(MAIN), pay_tables.main_edge(main))]
    for id, bet in game.side_bets.items():
        name = f"{bet.name}, pay table {bet.paytable}" if len(bet.paytables) > 1 else bet.name
        rows.append((name, pay_tables.edge(odds[id].returns) if id in odds else NO_FIGURE))
    return Table(f"The bets, with {wording.decks(game)}", ("Bet", "House edge"), rows)


def _identity(file: RuleFile, changes: Sequence[str]) -> Table:
    game = file.game
    rows = [
        ("Game id", f"{game.id} (code {game.code})" if game.code else game.id),
        ("Rule file", " ".join([file.name, *changes])),
        ("Rules hash", file.version),
        ("Written by", f"cutcard {version('cutcard')}, on {datetime.now().astimezone():%Y-%m-%d}"),
    ]
    return Table("The version that it describes", (), rows, prose=2)


def _rules_of_play(
    game: Game, book: Rulebook, main: MainBet, odds: dict[str, SideBetOdds]
) -> Iterator[Block]:
    for chapter in book.chapters:
        yield Heading(chapter.title, chapter.number)
        yield from chapter.rules
        if chapter.bet == MAIN:
            yield from pay_tables.main_bet_tables(game, main)
        elif chapter.bet:
            yield from pay_tables.side_bet_tables(game, chapter.bet, odds.get(chapter.bet))
        elif any(rule.topic is Topic.LIMITS for rule in chapter.rules):
            yield _limits(game)
    yield Heading("What the figures rest on")
    said = ["A house edge is the player's expected loss, as a share of the opening bet."]
    method = main_bet.method(main, with_variance=False)
    said.append(f"{game.bet_name(MAIN)}: {' '.join(method)}")
    said += [side_bets_method(list(odds.values()))] if odds else []
    yield from (Text(each, "bullet") for each in (*said, *wording.assumptions(game)))


def _limits(game: Game) -> Table:
    limits = table_limits(game)
    rows = [
        (game.bet_name(id), *map(FUN.figure, (each.min, each.max, each.step)))
        for id, each in limits.bets.items()
    ]
    in_all = ("One player, in all", "", FUN.figure(limits.table_max), "")
    headings = ("Bet", "Least", "Most", "Step")
    return Table("Limits, in the table's currency", headings, rows, [in_all])


def _procedure(game: Game, book: Rulebook) -> Iterator[Block]:
    yield drawings.layout(game)
    for chapter in book.procedure:
        yield Heading(chapter.title, chapter.number)
        for rule in chapter.rules:
            yield rule
            if rule.topic in _DRAWINGS:
                yield _DRAWINGS[rule.topic](game)
            if rule.topic in _BLANKS:
                yield _BLANKS[rule.topic]


def _numbered(blocks: Iterator[Block]) -> Iterator[Block]:
    numbers = count(1)
    for block in blocks:
        if isinstance(block, Drawing):
            block = block._replace(caption=f"Figure {next(numbers)}. {block.caption}")
        yield block


def _darkened(colour: str) -> str:
    red, green, blue = to_rgb(colour)
    share = _LIGHTEST / max(0.3 * red + 0.59 * green + 0.11 * blue, _LIGHTEST)
    return to_hex((share * red, share * green, share * blue))
