"""What a side bet's line asks for, in words."""

from collections.abc import Iterator, Sequence

from cutcard.rules.cards import words
from cutcard.rules.conditions import CardTests, Span
from cutcard.rules.errors import listed
from cutcard.rules.patterns import COLOUR_WORDS, SUIT_NAMES, parts_of

_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_KINDS = {"ten-value": "ten-value card", "face": "face card", "any": "any card"}
_OPEN = Span()
_YES_AND_NO = {
    "blackjack": ("a blackjack", "no blackjack"),
    "soft": ("an ace counting 11", "no ace counting 11"),
    "bust": ("over 21", "21 or under"),
    "same_rank": ("one rank", "mixed ranks"),
    "same_value": ("one value", "mixed values"),
    "straight": ("ranks in a run, ace high or low", "no run of ranks"),
    "same_suit": ("one suit", "mixed suits"),
    "same_colour": ("one colour", "both colours"),
    "dealer_blackjack": ("the dealer has blackjack", "the dealer has no blackjack"),
}
_NUMBERS = {
    "count": "{} cards",
    "total": "a total of {}",
    "hard_total": "a total of {} with aces as 1",
    "pairs": "{} of the ranks paired",
    "of_a_kind": "{} of a kind",
    "upcard_rank_matches": "{} of the seat's two cards of the up-card's rank",
    "upcard_exact_matches": "{} of the seat's two cards the same as the up-card",
}


def card_in_words(card: str) -> str:
    """Of a card, or of a bare rank."""
    rank = _RANKS.get(card[0], card[0])
    return f"{rank} of {SUIT_NAMES[card[1]]}" if card[1:] else rank


def pattern_in_words(pattern: str) -> str:
    return listed(map(_kind_in_words, pattern.split("/")))


def _kind_in_words(pattern: str) -> str:
    suit, rank = parts_of(pattern)
    if not (suit or rank):
        return card_in_words(pattern)
    ranks = _KINDS.get(rank or "any") or " to ".join(map(card_in_words, str(rank).split("-")))
    if suit in COLOUR_WORDS:
        return f"{suit} {ranks.removeprefix('any ')}"
    return f"{ranks.removeprefix('any ')} of {suit}" if suit else ranks


def condition_in_words(when: CardTests) -> str:
    text = "; ".join(_tests(when)) or "any cards"
    return text[0].upper() + text[1:]


def _tests(when: CardTests) -> Iterator[str]:
    given = when.given
    if "upcard" in given:
        yield f"{_one_of(given['upcard'])} up"
    if when.cards:
        yield f"exactly {_all_of(when.cards)}"
    if when.includes:
        yield f"with {_all_of(when.includes)}"
    for kind, number in when.how_many.items():
        exactly = "exactly " if number.min == number.max else ""
        yield f"{exactly}{_span(number)} × {_one_of(words(kind))}"
    for place, cards in given.get("nth", {}).items():
        yield f"{_one_of(cards)} as card {place}"
    if "last" in given:
        yield f"{_one_of(given['last'])} as the last card"
    yield from (text.format(_span(given[test])) for test, text in _NUMBERS.items() if test in given)
    yield from (texts[not given[test]] for test, texts in _YES_AND_NO.items() if test in given)
    yield from (f"all {suits}" for suits in (when.suit, when.colour) if suits)
    if "seat" in given:
        yield f"the seat's first two cards: {_within(given['seat'])}"
    if "any_of" in given:
        yield f"either {'; or '.join(map(_within, given['any_of']))}"


def _within(tests: CardTests) -> str:
    return ", ".join(_tests(tests)) or "any cards"


def _one_of(patterns: Sequence[str]) -> str:
    return listed(map(pattern_in_words, patterns))


def _all_of(patterns: Sequence[str]) -> str:
    each = (f"({pattern_in_words(p)})" if "/" in p else pattern_in_words(p) for p in patterns)
    return listed(each, "and")


def _span(span: Span) -> str:
    if span.min == span.max:
        return str(span.min)
    if span.max == _OPEN.max:
        return f"{span.min} or more"
    return f"at most {span.max}" if span.min == _OPEN.min else f"{span.min} to {span.max}"
