"""What the words around a pay table say about it."""

import re
from collections.abc import Iterable

from cutcard.rules.odds_notation import Basis, folded
from cutcard.rules.side_bets import MAX_DECKS
from cutcard.studies.sheets.cells import Cell

Bases = dict[Basis, Cell]  # What is said of bare numbers, and where.

# Not the "to 1" of "3 to 1" or "up to 1,000", nor the "for one" of "for one deck".
_BASIS = re.compile(
    r"(?<!\d )(?<!\d-)(?<!up )\b(to|for)[ _-]?(?:1|one)\b"
    r"(?![.,]\d|[ -]?(?:or|and|to|-) ?\d|[ -](?:deck|player|seat|hand|round|day|week|month|year))"
    r"|(?:\b[xn]|\(|^) ?(:) ?1\b"
)
_STAKE_COUNTED = re.compile(
    r"(?<!not )\b(?:includ\w+|incl\.?) (?:the |your )?(?:original )?(?:stake|bet|wager)"
    r"|\b(?:stake|bet|wager) included"
)
_DECKS = re.compile(r"(?<![\d.])((?:\d ?(?:,|or|and|&|/|-|to|, or|, and) ?)*\d)[ -]?(?:decks?|d)\b")
_DECK_WORDS = {"single": 1, "one": 1, "double": 2, "two": 2, "four": 4, "six": 6, "eight": 8}

_OTHER_FIGURES = re.compile(
    r"\b(?:prob\w*|returns?|combinations?|combos?|permutations?|frequency|freq|hits?|ways|rtp|ev"
    r"|contribution|chances?|edge|variance|notes?|comments?|remarks?|description|min|max|limits?"
    r"|(?:1|one) in)\b|%"
)
# A table may be named for its figures: "High variance", "6% edge".
_ODDS_HEADING = re.compile(
    r"\b(?:pays?|payouts?|payoffs?|odds|paytable|table|low|medium|high)\b|\d ?%"
)
_CORNER = re.compile(
    r"(?:(?:winning|player|dealer)(?:'?s)? )?"
    r"(?:hands?|lines?|events?|outcomes?|results?|names?|wins?|cards|bet|pays?|payouts?|odds"
    r"|(?:pay ?)?tables?)"
)
_ASIDE = re.compile(
    r"^(?:[#(\[]|\*(?!\*)|[†‡§¹²³])|^totals?\W*$"
    r"|\b(?:notes?|source|version|rev|revis\w+|date[d]?|updated|printed|exported|effective|page"
    r"|decks?|(?:pay ?)?tables?|min|max|minimum|maximum|limits?|edge|rtp|return|hit rate|frequency"
    r"|variance|deviation|volatility|stands?|hits?|draws?|must|blackjack pays|insurance"
    r"|copyright|sep)\b"
)
_THE_REST = re.compile(
    r"(?:(?:all|any|anything|everything) ?)?(?:others?|else|otherwise|losers?|loss|lose|nothing"
    r"|no win|no bust|no match|no pair|non-? ?winners?)(?: hands?)?"
)


def bases_in(text: str) -> set[Basis]:
    """What a heading or a note says of bare numbers."""
    text = folded(text)
    found: set[Basis] = {"for" if match[1] == "for" else "to" for match in _BASIS.finditer(text)}
    return found | {"for"} if _STAKE_COUNTED.search(text) else found


def bases_of(cells: Iterable[Cell]) -> Bases:
    return {basis: cell for cell in cells for basis in bases_in(cell.text)}


def without_basis(label: str) -> str:
    return _BASIS.sub("", folded(label))


def decks_in(heading: str) -> tuple[int, ...]:
    """From "6 or 8 decks", "4-8 decks", "2D" or "double deck"."""
    text = re.sub(r"\btable \w+", "", folded(heading))
    text = re.sub(r"[a-z]+", lambda word: str(_DECK_WORDS.get(word[0], word[0])), text)
    if not (match := _DECKS.search(text)):
        return ()
    counts = {int(digit) for digit in re.findall(r"\d", match[1])}
    for least, most in re.findall(r"(\d) ?(?:-|to) ?(\d)", match[1]):
        counts.update(range(int(least), int(most)))
    return tuple(sorted(count for count in counts if 1 <= count <= MAX_DECKS))


def heads_other_figures(heading: str) -> bool:
    """Such as the probabilities and returns that stand beside the odds in a par sheet."""
    text = folded(heading)
    if text in ("#", "no", "no.", "id", "rank"):
        return True
    return bool(_OTHER_FIGURES.search(text)) and not (_ODDS_HEADING.search(text) or bases_in(text))


def heads_the_lines(label: str) -> bool:
    return bool(_CORNER.fullmatch(without_basis(label).strip(" :(),*"))) or bool(bases_in(label))


def is_an_aside(label: str) -> bool:
    """A title, a footnote or a total, which may well have a number beside it."""
    return bool(_ASIDE.search(label.casefold()))


def names_the_rest(label: str) -> bool:
    """Such as "All other", for the hands that lose."""
    return bool(_THE_REST.fullmatch(folded(label)))
