"""What a side bet's line asks for, in words."""

from collections.abc import Iterator

from cutcard.rules.conditions import Condition, Span
from cutcard.rules.errors import listed

_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_OPEN = Span()
_YES_AND_NO = {
    "bust": ("over 21", "21 or under"),
    "same_rank": ("one rank", "mixed ranks"),
    "straight": ("ranks in a run, ace high or low", "no run of ranks"),
    "same_suit": ("one suit", "mixed suits"),
    "same_colour": ("one colour", "both colours"),
    "dealer_blackjack": ("the dealer has blackjack", "the dealer has no blackjack"),
}
_NUMBERS = {
    "count": "{} cards",
    "total": "a total of {}",
    "hard_total": "a total of {} with aces as 1",
    "upcard_rank_matches": "{} of the seat's two cards of the up-card's rank",
    "upcard_exact_matches": "{} of the seat's two cards the same as the up-card",
}


def card_in_words(card: str) -> str:
    """Of a card, or of a bare rank."""
    rank = _RANKS.get(card[0], card[0])
    return f"{rank} of {_SUITS[card[1]]}" if card[1:] else rank


def condition_in_words(when: Condition) -> str:
    words = "; ".join(_tests(when)) or "any cards"
    return words[0].upper() + words[1:]


def _tests(when: Condition) -> Iterator[str]:
    if when.upcard:
        yield f"{listed(map(card_in_words, when.upcard))} up"
    if when.cards:
        yield f"exactly {listed(map(card_in_words, when.cards), 'and')}"
    if when.includes:
        yield f"with {listed(map(card_in_words, when.includes), 'and')}"
    for place, cards in when.nth.items():
        yield f"{listed(map(card_in_words, cards))} as card {place}"
    for test, words in _NUMBERS.items():
        if span := getattr(when, test):
            yield words.format(_span(span))
    for test, (yes, no) in _YES_AND_NO.items():
        if (wanted := getattr(when, test)) is not None:
            yield yes if wanted else no


def _span(span: Span) -> str:
    if span.min == span.max:
        return str(span.min)
    if span.max == _OPEN.max:
        return f"{span.min} or more"
    return f"at most {span.max}" if span.min == _OPEN.min else f"{span.min} to {span.max}"
