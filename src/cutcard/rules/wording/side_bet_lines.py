"""What a side bet's line means, as a whole sentence."""

from collections.abc import Iterator

from cutcard.rules.cards import BLACKJACK
from cutcard.rules.condition_wording import (
    SPELLED,
    Given,
    a_card,
    all_of,
    cards_in_number,
    span_in_words,
    tests_in_words,
)
from cutcard.rules.conditions import Tests
from cutcard.rules.errors import listed
from cutcard.rules.patterns import cards_like
from cutcard.rules.side_bets import Line, Looks, SideBet

LOOKED_AT = {
    Looks.SEAT: "the seat's first two cards",
    Looks.SEAT_AND_UPCARD: "the seat's first two cards and the up-card",
    Looks.SEAT_AND_DEALER: "the seat's first two cards and the dealer's first two",
    Looks.SEAT_HAND: "the cards of the seat's finished hand",
    Looks.UPCARD: "the dealer's up-card",
    Looks.DEALER_FIRST_TWO: "the dealer's first two cards",
    Looks.DEALER_HAND: "the cards of the dealer's finished hand",
}
_FINISHED = {Looks.DEALER_HAND: "the dealer", Looks.SEAT_HAND: "the seat"}
_ALIKE = {"same_rank": "rank", "same_value": "value", "same_suit": "suit", "same_colour": "colour"}
_YES_AND_NO = {
    "blackjack": ("are a blackjack", "are no blackjack"),
    "soft": ("are soft", "are hard"),
    "bust": ("total over 21", "total 21 or under"),
    "straight": ("run in rank with an ace high or low (K-A-2 is no run)", "do not run in rank"),
}
_MATCHES = {"upcard_rank_matches": "rank", "upcard_exact_matches": "rank and suit"}
_OF_THE_ROUND = ("dealer_blackjack", "free_stakes", "main_bet")


def line_meaning(bet: SideBet, line: Line) -> str:
    given, odds = line.when.given, line.odds(bet.paytable)
    suited = (each for each in bet.prizes if each.line.when.given == given | {"same_suit": True})
    if "cards" in given and any(each.odds > odds for each in suited):
        given = {"same_suit": False} | given  # The better line takes the rest.
    text = _all(bet.looks_at, given)
    return f"{text[0].upper()}{text[1:]}."


def names_a_bust(tests: Tests) -> bool:
    """Whether only a bust passes."""
    named = sum(min(card.points for card in cards_like(each)) for each in tests.cards or ())
    totals = (span.min for span in (tests.total, tests.hard_total) if span)
    return bool(tests.bust) or max([named, *totals]) > BLACKJACK


def _all(looks_at: Looks, given: Given) -> str:
    return _joined([*_clauses(looks_at, given)] or ["any cards win"])


def _joined(parts: list[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)}, and {last}" if others else last


def _clauses(looks_at: Looks, given: Given) -> Iterator[str]:
    rest, cards, holder = dict(given), LOOKED_AT[looks_at], _FINISHED.get(looks_at)
    if upcards := rest.get("upcard"):
        is_any_ten = cards_like(*upcards) == cards_like("ten-value")
        yield f"the up-card is {listed(map(a_card, ['ten-value'] if is_any_ten else upcards))}"
    ending = []
    if holder and (named := rest.get("cards")):
        cards = f"{holder}'s first {SPELLED.get(len(named), len(named))} cards"
        ending = ["end the hand"]
    elif holder and rest.get("bust"):
        del rest["bust"]
        count = rest.pop("count", None)
        yield f"{holder} busts" + (f" with {cards_in_number(count)}" if count else "")
        cards = f"{holder}'s cards"
    if said := [*_said_of_cards(rest, "both" if looks_at.card_count == 2 else "all"), *ending]:
        # What is said of cards is plural, and a bet may look at one card alone.
        subject = "the dealer's face-up cards" if looks_at is Looks.UPCARD else cards
        yield f"{subject} {_joined(said)}"
    for test, shared in _MATCHES.items():
        if number := rest.get(test):
            have = "has" if number.max == 1 else "have"
            how_many = "exactly " * (number.min == number.max) + span_in_words(number)
            yield f"{how_many} of the seat's first two cards {have} the up-card's {shared}"
    if "seat" in rest:
        yield from _clauses(Looks.SEAT, rest["seat"].given)
    for test in filter(rest.__contains__, _OF_THE_ROUND):
        lead = "the seat is given " * (test == "free_stakes")
        yield from (lead + each for each in tests_in_words({test: rest[test]}))
    if choices := rest.get("any_of"):
        either = "; or ".join(_all(looks_at, each.given) for each in choices)
        yield f"either {either}" if len(choices) > 1 else either


def _said_of_cards(given: Given, every: str) -> Iterator[str]:
    if named := given.get("cards"):
        yield f"are {all_of(named)}{' in any order' * (len(set(named)) > 1)}"
    if held := given.get("includes"):
        yield f"include {listed(map(a_card, held), 'and')}"
    placed = {test: given[test] for test in ("how_many", "nth", "last") if test in given}
    yield from (f"have {each}" for each in tests_in_words(placed))
    if count := given.get("count"):
        yield f"are {cards_in_number(count).removesuffix(' cards')} in number"
    if points := given.get("total"):
        yield f"total {span_in_words(points)}"
    if points := given.get("hard_total"):
        yield f"total {span_in_words(points)} with aces as 1"
    groups = {test: given[test] for test in ("pairs", "of_a_kind") if test in given}
    yield from (f"have {each}" for each in tests_in_words(groups))
    yield from (texts[not given[test]] for test, texts in _YES_AND_NO.items() if test in given)
    yield from (f"are {every} {given[test]}" for test in ("suit", "colour") if test in given)
    if alike := [f"one {feature}" for test, feature in _ALIKE.items() if given.get(test)]:
        yield f"are {every} of {listed(alike, 'and')}"
    yield from (
        f"are of mixed {each}s" for test, each in _ALIKE.items() if given.get(test) is False
    )
