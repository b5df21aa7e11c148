"""Cuts a line's name into words, with one spelling for each thing that has several."""

import re
import unicodedata
from functools import lru_cache

from cutcard.rules.odds_notation import folded

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_SAME = {word: str(number) for number, word in enumerate(_NUMBERS, start=1)} | {
    "t": "10",
    **{word + end: word[0] for word in ("ace", "king", "queen", "jack") for end in ("", "s")},
    "colored": "coloured",
    "color": "colour",
    "offsuit": "unsuited",
    "busts": "bust",
    "matches": "match",
    "bj": "blackjack",
}
_PHRASES = {
    r"(?<=\d) ?\+(?! ?\d)": " or more ",
    r"\b(?:10|t)(?:\W{1,2}j\W{1,2}q\W{1,2}(?:or )?k| ?- ?k)\b": "10",
    r"(?<=\d)\.0\b": "",
    r"&": " and ",
    r"\b(?:un|non|off)[ -]?suit(?:ed)?\b": "unsuited",
    r"\b(?:same|one) (rank and )?suit\b": r"\1suited",
    r"\b(?:same|one) colou?r\b": "coloured",
    r"\b(?:three|3)[ -]of[ -]a[ -]kind\b": "trips",
    r"\bred ?(?:/|-|and) ?black\b": "mixed",
    r"\b(on|and|with) an? (?=\w)": r"\1 ",  # Elsewhere "a" may be an ace.
}
_ANY_PHRASE = re.compile("|".join(_PHRASES))
_FILLER = {"any", "card", "cards", "dealer", "pays", "the", "up", "upcard", "value", "with"}


def words_of(label: str) -> list[str]:
    text = folded(label)
    if _ANY_PHRASE.search(text):
        for phrase, word in _PHRASES.items():
            text = re.sub(phrase, word, text)
    text = re.sub(r"\b\d(?:[ ,-]{1,2}\d\b){2,}", lambda run: re.sub(r"\D", "", run[0]), text)
    spaced = "".join(map(_unmarked, unicodedata.normalize("NFD", text)))
    return [_SAME.get(word, word) for word in spaced.split()]


@lru_cache(maxsize=1024)
def _unmarked(char: str) -> str:
    """Accents go, and punctuation parts words."""
    kind = unicodedata.category(char)[0]
    return "" if kind == "M" else " " if kind == "P" or char in "=`" else char


def telling(words: list[str]) -> list[str]:
    return [word for word in words if word not in _FILLER]
