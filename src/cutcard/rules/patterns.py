"""How a rule file says which cards will do: `Qh`, `Q`, `red`, `ten-value`, `black-J`, `7/8`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from cutcard.rules.cards import DECK, RANKS, SUITS, Card, standard_notation, words
from cutcard.rules.errors import quoted

SUIT_WORDS = {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c"}
SUIT_NAMES = {letter: word for word, letter in SUIT_WORDS.items()}
COLOUR_WORDS = {"red": "hd", "black": "sc"}
RANK_WORDS = {"ten-value": "TJQK", "face": "JQK", "any": RANKS}

_SUITED = SUIT_WORDS | COLOUR_WORDS
_SUITS, _RANKS = "|".join(_SUITED), rf"[{RANKS}](?:-[{RANKS}])?|{'|'.join(RANK_WORDS)}"
_ONE = re.compile(rf"(?:({_SUITS})(?:-(?=.)|$))?({_RANKS})?")
_SIDE_BY_SIDE = re.compile(rf"(?<!\S)(?:({_SUITS}) +({_RANKS})|({_RANKS}) +({_SUITS}))(?!\S)", re.I)


def read_pattern(text: str) -> str:
    """In its standard spelling, whether or not it means anything."""
    return "/".join(_spelled(each) for each in re.split(r"[/|]", text))


def _spelled(text: str) -> str:
    if len(card := standard_notation(text)) <= 2:
        return card
    return "-".join(part.upper() if len(part) == 1 else part for part in card.lower().split("-"))


@lru_cache(maxsize=4096)
def cards_like(*patterns: str) -> frozenset[Card]:
    """Those that fit any of the patterns."""
    return frozenset(card for each in patterns for one in each.split("/") for card in _fitting(one))


def parts_of(pattern: str) -> tuple[str | None, str | None]:
    """Of a pattern without `/` that is not one card: what it says of the suit, and of the rank."""
    found = _ONE.fullmatch(pattern)
    return (found[1], found[2]) if found else (None, None)


def _fitting(pattern: str) -> list[Card]:
    if pattern in DECK:
        return [Card(pattern)]
    suit, rank = parts_of(pattern)
    if not (suit or rank):
        return []
    suits, ranks = _SUITED[suit] if suit else SUITS, _ranks(rank or "any")
    return [card for card in DECK if card.suit in suits and card.rank in ranks]


def _ranks(text: str) -> str:
    if text in RANK_WORDS:
        return RANK_WORDS[text]
    upwards = (RANKS + "A")[RANKS.index(text[0]) :]
    return upwards[: upwards.find(text[-1]) + 1]


def read_patterns(value: object) -> tuple[str, ...]:
    items = map(str, value) if isinstance(value, list | tuple) else words(str(value))
    patterns = tuple(map(read_pattern, items))
    if not (patterns and all(_fitting(one) for each in set(patterns) for one in each.split("/"))):
        raise ValueError(
            f'{quoted(value)} will not do; use ranks or cards with spaces between, such as "7 8 9" '
            'or "Qh Qh", or kinds of card, such as red, hearts, face, ten-value, black-J or 7/8'
        )
    if isinstance(value, str) and (found := _SIDE_BY_SIDE.search(value.replace("10", "T"))):
        suit, rank = (found[1] or found[4]).lower(), found[2] or found[3]
        raise ValueError(
            f"{quoted(value)} could be one card or two; write {suit}-{rank} for one, or put a "
            "comma between two"
        )
    return patterns


def as_written(patterns: Iterable[str]) -> str:
    """Text that reads back as these patterns."""
    text = " ".join(patterns)
    return text.replace(" ", ", ") if _SIDE_BY_SIDE.search(text) else text


Patterns = Annotated[tuple[str, ...], BeforeValidator(read_patterns)]
PatternsKey = Annotated[str, AfterValidator(lambda text: as_written(read_patterns(text)))]


def covers(cards: Sequence[Card], patterns: Sequence[str]) -> bool:
    """Whether each pattern can be given a card of its own."""
    taken_by: dict[int, str] = {}

    def is_served(pattern: str, tried: set[int]) -> bool:
        """It may take a card from another pattern that can do with a different one."""
        fitting = cards_like(pattern)
        for place, card in enumerate(cards):
            if card in fitting and place not in tried:
                tried.add(place)
                if place not in taken_by or is_served(taken_by[place], tried):
                    taken_by[place] = pattern
                    return True
        return False

    return all(is_served(pattern, set()) for pattern in patterns)
