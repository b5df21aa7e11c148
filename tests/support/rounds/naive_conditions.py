"""A second reader of the condition language. Cards are text, and tests are plain tables."""

from collections import Counter
from functools import cache

RANKS = "A23456789TJQK"
SUITS = {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c", "red": "hd", "black": "sc"}
RANK_WORDS = {"ten-value": "TJQK", "face": "JQK", "any": RANKS}


@cache
def value(card):
    return min(RANKS.index(card[0]) + 1, 10)


def hard(cards):
    return sum(map(value, cards))


def best(cards):
    return hard(cards) + (10 if 1 in map(value, cards) and hard(cards) <= 11 else 0)


def is_natural(cards):
    return len(cards) == 2 and best(cards) == 21


def cases_of(when):
    """The ways for a written condition to hold, each a list of tests and what they want."""
    if when is None:
        return []
    shared = when.model_dump(exclude_defaults=True)
    ways = shared.pop("any_of", [{}])
    return [[*shared.items(), *way.items()] for way in ways]


def holds(cases, cards, **facts):
    """`facts` answer the tests that the cards cannot, such as `doubled` and `upcard`."""
    return any(all(_passes(*test, cards, facts) for test in case) for case in cases)


def _passes(test, wanted, cards, facts):
    match test:
        case "cards":
            return len(cards) == len(wanted) and _includes(cards, wanted)
        case "includes":
            return _includes(cards, wanted)
        case "how_many":
            return all(_is(_how_many(cards, key), number) for key, number in wanted.items())
        case "suit" | "colour":
            return all(fits(card, wanted) for card in cards)
        case "upcard":
            return fits(facts["upcard"], *wanted)
        case "dealer":
            return bool(facts["dealer"]) and holds([wanted.items()], facts["dealer"])
    return _is(facts[test] if test in facts else _measures(tuple(cards))[test], wanted)


def _is(found, wanted):
    if isinstance(wanted, dict):
        return wanted.get("min", 0) <= found <= wanted.get("max", found)
    return found == wanted


@cache
def _measures(cards):
    ranks = Counter(card[0] for card in cards)
    runs = ((RANKS + "A")[start : start + len(cards)] for start in range(len(RANKS)))
    return {
        "count": len(cards),
        "total": best(cards),
        "hard_total": hard(cards),
        "soft": best(cards) != hard(cards),
        "bust": hard(cards) > 21,
        "blackjack": is_natural(cards),
        "same_rank": len(ranks) == 1,
        "same_value": len(set(map(value, cards))) == 1,
        "same_suit": len({card[1] for card in cards}) == 1,
        "same_colour": len({card[1] in "hd" for card in cards}) == 1,
        "straight": any(Counter(run) == ranks for run in runs),
        "pairs": sum(copies >= 2 for copies in ranks.values()),
        "of_a_kind": max(ranks.values()),
    }


def _includes(cards, patterns):
    return not patterns or any(
        fits(card, patterns[0]) and _includes([*cards[:place], *cards[place + 1 :]], patterns[1:])
        for place, card in enumerate(cards)
    )


def _how_many(cards, key):
    return sum(fits(card, *patterns_in(key)) for card in cards)


def patterns_in(text):
    return text.replace(",", " ").split()


@cache
def fits(card, *patterns):
    return any(_fits(card, one) for pattern in patterns for one in pattern.split("/"))


def _fits(card, pattern):
    first, _, rest = pattern.partition("-")
    if first in SUITS:
        return card[1] in SUITS[first] and _fits(card, rest or "any")
    if pattern in RANK_WORDS:
        return card[0] in RANK_WORDS[pattern]
    if rest:
        upwards = RANKS[RANKS.index(first) :] + "A"
        return card[0] in upwards[: upwards.index(rest) + 1]
    return card.startswith(pattern)
