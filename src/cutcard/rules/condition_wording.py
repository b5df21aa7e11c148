"""What a condition asks for, in words: a side bet's as a list, and a hand's as a phrase."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cutcard.rules.cards import BLACKJACK, words
from cutcard.rules.conditions import CardTests, Span
from cutcard.rules.errors import listed
from cutcard.rules.main_bet.lines import HandTests
from cutcard.rules.patterns import COLOUR_WORDS, SUIT_NAMES, parts_of

Given = Mapping[str, Any]  # Tests, and what each wants.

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
    "multiplied": ("with a multiplier card", "with no multiplier card"),
    "doubled": ("doubled", "not doubled"),
    "split": ("after a split", "not after a split"),
    "split_aces": ("after splitting aces", "not after splitting aces"),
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
_OUTCOMES = {"win": "wins", "push": "pushes", "lose": "loses"}
_RESULTS = {
    "win": "the hand beats the dealer's",
    "tie": "the hand ties with the dealer's",
    "lose": "the dealer's hand is higher",
}
SPELLED = dict(enumerate(words("two three four five six seven eight nine ten"), start=2))
_OF_THE_DEALER = ("dealer", "dealer_blackjack", "result")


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
    is_of_hand = isinstance(when, HandTests)
    text = (
        hand_in_words(when.given)
        if is_of_hand
        else "; ".join(tests_in_words(when.given)) or "any cards"
    )
    return text[0].upper() + text[1:]


def hand_in_words(given: Given, noun: str = "hand") -> str:
    """To follow "on": `a hard 9, 10 or 11`, or `any hand when the dealer has 22`."""
    rest = {test: wanted for test, wanted in given.items() if test not in _OF_THE_DEALER}
    choices = [hand_in_words(one.given, noun) for one in rest.pop("any_of", ())]
    upcards, held = rest.pop("upcard", None), rest.pop("includes", None)
    head = _take_head(rest, noun)
    details = [f"with {listed(map(a_card, held), 'and')}"] if held else []
    details += [*tests_in_words(rest), *([f"against {_a(_one_of(upcards))}"] if upcards else [])]
    if choices:
        is_plain = not any(", " in choice or " when " in choice for choice in choices)
        either = listed(choices) if is_plain else "; or ".join(choices)
        if head:
            details.append(f"that is also {either}")
        else:
            head = either if is_plain or len(given) == 1 else f"{either}; in each case"
    text = head or f"any {noun}"
    for place, detail in enumerate(details):
        detail = f"of {detail}" if detail.startswith(("one ", "mixed ", "both ")) else detail
        runs_on = not (place or choices) and detail.startswith(
            ("with ", "of ", "against ", "after")
        )
        text += f"{' ' if runs_on else ', '}{detail}"
    dealer = listed(clauses, "and") if (clauses := list(_dealer_clauses(given))) else ""
    return f"{text}{',' if ', ' in text else ''} when {dealer}" if dealer else text


def _take_head(rest: dict[str, Any], noun: str) -> str | None:
    """What to call the hand. The tests that this says are taken out of `rest`."""
    if rest.get("blackjack"):
        del rest["blackjack"]
        return "a blackjack"
    if cards := rest.pop("cards", None):
        return "-".join(cards).replace("T", "10") if max(map(len, cards)) == 1 else all_of(cards)
    soft = {True: "soft ", False: "hard ", None: ""}[rest.pop("soft", None)]
    count, total = rest.pop("count", None), rest.pop("total", None)
    is_any_number = count is None or (count.min <= 2 and count.max >= BLACKJACK)
    if not (soft or total):
        if count is None:
            return None
        if is_any_number:
            return "any number of cards"
        return f"{'any ' if count.min == count.max else ''}{cards_in_number(count)}"
    name = soft + (_totals(total) if total else noun)
    if is_any_number:
        return _a(name)
    if count.min == count.max:
        return _a(f"{SPELLED.get(count.min, count.min)}-card {name}")
    return _a(f"{name} of {cards_in_number(count)}")


def _dealer_clauses(given: Given) -> Iterator[str]:
    if "dealer" in given:
        rest = dict(given["dealer"].given)
        bust, total = rest.pop("bust", None), rest.get("total")
        if bust and not total:
            count = rest.pop("count", None)
            exactly = "exactly " if count and count.min == count.max else ""
            does = f"busts with {exactly}{cards_in_number(count)}" if count else "busts"
        else:
            head = _take_head(rest, "hand")
            does = f"has {head.removeprefix('any ')}" if head else "has any hand"
            rest |= {"bust": False} if bust is False else {}
        yield ", ".join([f"the dealer {does}", *tests_in_words(rest)])
    if "dealer_blackjack" in given:
        yield _YES_AND_NO["dealer_blackjack"][not given["dealer_blackjack"]]
    if "result" in given:
        yield _RESULTS[given["result"]]


def tests_in_words(given: Given) -> Iterator[str]:
    if "upcard" in given:
        yield f"{_one_of(given['upcard'])} up"
    if "cards" in given:
        yield f"exactly {all_of(given['cards'])}"
    if "includes" in given:
        yield f"with {all_of(given['includes'])}"
    for kind, number in given.get("how_many", {}).items():
        exactly = "exactly " if number.min == number.max else ""
        yield f"{exactly}{span_in_words(number)} × {_one_of(words(kind))}"
    for place, cards in given.get("nth", {}).items():
        yield f"{_one_of(cards)} as card {place}"
    if "last" in given:
        yield f"{_one_of(given['last'])} as the last card"
    yield from (
        text.format(span_in_words(given[test])) for test, text in _NUMBERS.items() if test in given
    )
    yield from (f"all {given[test]}" for test in ("suit", "colour") if test in given)
    yield from (texts[not given[test]] for test, texts in _YES_AND_NO.items() if test in given)
    yield from _tests_of_the_play(given)
    if "seat" in given:
        yield f"the seat's first two cards: {_within(given['seat'])}"
    if "any_of" in given:
        yield f"either {'; or '.join(map(_within, given['any_of']))}"


def _tests_of_the_play(given: Given) -> Iterator[str]:
    if stakes := given.get("free_stakes"):
        yield f"{span_in_words(stakes)} free stake{'' if stakes.max == 1 else 's'}"
    if "main_bet" in given:
        yield f"the main bet {_OUTCOMES[given['main_bet']]}"


def _within(tests: CardTests) -> str:
    return ", ".join(tests_in_words(tests.given)) or "any cards"


def _a(phrase: str) -> str:
    return f"{'an' if phrase.startswith(('a', 'e', '8', '11', '18')) else 'a'} {phrase}"


def a_card(pattern: str) -> str:
    is_range = len(pattern) == 3 and pattern[1] == "-"
    return _a(f"{'card from ' * is_range}{pattern_in_words(pattern)}")


def cards_in_number(count: Span) -> str:
    least, most = (SPELLED.get(end, end) for end in (max(count.min, 2), count.max))
    if count.max == _OPEN.max:
        return f"{least} or more cards"
    return f"{least} cards" if least == most else f"{least} to {most} cards"


def _totals(span: Span) -> str:
    if span.max - span.min < 3:
        return listed(range(span.min, span.max + 1))
    return f"{span.max} or less" if span.min == _OPEN.min else span_in_words(span)


def _one_of(patterns: Sequence[str]) -> str:
    return listed(map(pattern_in_words, patterns))


def all_of(patterns: Sequence[str]) -> str:
    each = (f"({pattern_in_words(p)})" if "/" in p else pattern_in_words(p) for p in patterns)
    return listed(each, "and")


def span_in_words(span: Span) -> str:
    if span.min == span.max:
        return str(span.min)
    if span.max == _OPEN.max:
        return f"{span.min} or more"
    return f"at most {span.max}" if span.min == _OPEN.min else f"{span.min} to {span.max}"
