"""Tells a line from a label that describes it, such as "suited king and queen", by its condition.

A label must say all that the name or the condition does, and nothing that is untrue of the line.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from cutcard.rules.cards import DECK, RANKS
from cutcard.rules.patterns import SUIT_NAMES
from cutcard.rules.side_bets import Line, SideBet
from cutcard.studies.paytables.match_sums import Matches, matches_of
from cutcard.studies.paytables.reader.words import telling, words_of

Fact = frozenset[str]  # The words that say it.

_JOINING = {"and", "exactly", "of", "on", "same", "total"}
_FLAGS = {
    "bust": "bust",
    "straight": "straight",
    "blackjack": "blackjack",
    "dealer_blackjack": "blackjack",
    "same_suit": "suited flush",
    "same_colour": "coloured",
}
_MATCHES = {
    Matches(suited=0, unsuited=1): ["unsuited rank"],
    Matches(suited=0, unsuited=2): ["unsuited rank", "2"],
    Matches(suited=1, unsuited=0): ["suited"],
    Matches(suited=2, unsuited=0): ["suited", "2"],
    Matches(suited=1, unsuited=1): ["suited", "unsuited"],
}
_ALIKE = {2: "pair", 3: "trips"}
_ALWAYS_SAID = {"suited", "coloured", "unsuited"}
_UNSAYABLE: Fact = frozenset()


@dataclass(frozen=True, slots=True)
class Description:
    needs: tuple[set[Fact], ...]  # A label says every fact of one of these.
    allows: set[str]

    def fits(self, said: set[str]) -> bool:
        return said <= self.allows and any(all(f & said for f in facts) for facts in self.needs)


def lines_described(words: list[str], descriptions: dict[str, Description]) -> list[str]:
    said = set(telling(words)) - _JOINING
    numbers = [word for word in words if word.isdigit() and word != "1"]
    says_one_twice = len(set(numbers)) < len(numbers)  # The second is then the odds.
    if says_one_twice or not (said or words == ["any"]):
        return []
    return [line for line, each in descriptions.items() if each.fits(said)]


def descriptions_of(bet: SideBet) -> dict[str, Description]:
    """By line. A label may leave out what most lines share, as the 20 of "Suited 20"."""
    named = {line.name: _facts_in(line.name) for line in bet.lines}
    tested = {line.name: set(_facts_of(line, bet)) for line in bet.lines}
    shared = _shared(list(named.values())) | _shared(list(tested.values()))
    of_the_bet = _facts_in(bet.name).difference(*named.values())
    return {
        line.name: Description(
            needs=(named[line.name] - shared, tested[line.name] - shared),
            allows=set(_harmless(line)).union(
                *named[line.name], *tested[line.name], *(f for f in of_the_bet if min(f).isalpha())
            ),
        )
        for line in bet.lines
    }


def _fact(words: str) -> Fact:
    return frozenset(words.split())


def _facts_in(name: str) -> set[Fact]:
    return {_fact(word) for word in telling(words_of(name)) if word not in _JOINING}


def _shared(lines: list[set[Fact]]) -> set[Fact]:
    times = Counter(fact for facts in lines for fact in facts if fact)
    most = (fact for fact in times if times[fact] > max(len(lines) / 2, 2))
    return {fact for fact in most if fact.isdisjoint(_ALWAYS_SAID)}


def _harmless(line: Line) -> Iterator[str]:
    if matches := matches_of(line):
        yield from ("match", "rank", str(max(matches)))
    elif not line.when.same_suit and "suited" not in words_of(line.name):
        yield from ("unsuited", "mixed", "other")


def _facts_of(line: Line, bet: SideBet) -> Iterator[Fact]:
    if matches := matches_of(line):
        yield from map(_fact, _MATCHES[matches])
        return
    for test, wanted in line.when.given.items():
        if test in _FLAGS and wanted:
            yield _fact(_FLAGS[test])
        elif test == "same_rank" and wanted:
            yield _fact(f"rank {_ALIKE.get(bet.looks_at.card_count or 0, '')}")
        elif test == "total" and wanted.min == wanted.max:
            yield _fact(str(wanted.min))
        elif test == "cards":
            yield from _facts_of_cards(wanted)
        else:
            yield _UNSAYABLE


def _facts_of_cards(cards: tuple[str, ...]) -> list[Fact]:
    if all(map(str.isdigit, cards)) and len(cards) > 2:
        return [_fact("".join(cards))]
    first = cards[0]
    if cards == (first, first) and first in (*DECK, *RANKS):
        suit = [SUIT_NAMES[letter] for letter in first[1:]]
        return [*map(_fact, words_of(first[0]) + suit), _fact("2 pair")]
    if len(set(cards)) == len(cards) and set(cards) <= set(RANKS):
        return list(map(_fact, words_of(" ".join(cards))))
    return [_UNSAYABLE]
