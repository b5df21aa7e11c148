"""Refuses a main bet that has no clear meaning, or that the maths could not solve exactly."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, groupby
from math import comb
from typing import TYPE_CHECKING

from cutcard.rules.cards import BLACKJACK, Card, total
from cutcard.rules.conditions import Evidence
from cutcard.rules.main_bet.exact_cards import (
    Kind,
    Watch,
    count_hands,
    exact_test,
    kinds_of,
    splits_a_value,
    watch_for,
    watched_pools,
)
from cutcard.rules.main_bet.hand import Holding, Stake
from cutcard.rules.main_bet.lines import HandCondition, HandTests, LineCondition, LineTests
from cutcard.rules.patterns import cards_like
from cutcard.rules.section import KeyPath, Mistake

if TYPE_CHECKING:
    from cutcard.rules.game import Game

MOST_EXACT_HANDS = 30_000
MOST_DEALER_ENDINGS = 48
WHEN_KEYS = tuple(
    f"{move}_when" for move in ("hit", "double", "split", "surrender", "free_double", "free_split")
)

_HANDS_BY_VALUE = 3_083
_PLAIN_ENDINGS = 7  # Of the dealer: a blackjack, 17 to 21, or a bust.
# Hands, times what the dealer can show, times kinds of card. This much takes a minute or two.
_MOST_WORK = 150_000_000

_FACE_UP = "both of the dealer's cards are face up"
_BY_VALUE = "not by suit, nor a ten from a court card"


def written_conditions(game: "Game") -> Iterator[tuple[KeyPath, HandCondition | LineCondition]]:
    for key in WHEN_KEYS:
        if (when := getattr(game, key)) is not None:
            yield (key,), when
    for place, line in enumerate(game.lines):
        yield ("lines", place, "when"), line.when


def watches_of(game: "Game") -> dict[KeyPath, list[Watch]]:
    """Of the conditions that see more of a hand than its values."""
    found: dict[KeyPath, list[Watch]] = {}
    for key, when in written_conditions(game):
        for case in when.cases:
            if watch := watch_for(_of_a_hand(key, case), game.deck):
                found.setdefault(key, []).append(watch)
    return found


def _of_a_hand(key: KeyPath, case: tuple[HandTests, ...]) -> tuple[HandTests, ...]:
    is_split = key[0] in ("split_when", "free_split_when")
    return (*case, HandTests.model_validate({"count": 2})) if is_split else case


def check_solvable(game: "Game") -> None:
    if game.dealer_cards_face_up:
        _check_face_up(game)
    for key, when in written_conditions(game):
        _check_tests(game, key, when)
        for place, tests in enumerate(when.any_of):
            _check_tests(game, (*key, "any_of", place), tests)
    _check_dealer_endings(game)
    if watches := watches_of(game):
        _check_exact_cards(game, watches)


def _check_face_up(game: "Game") -> None:
    if game.peek != "never":
        raise Mistake(("peek",), f'{_FACE_UP}, so there is nothing to peek at; use "never"')
    if game.insurance:
        problem = f'{_FACE_UP}, so there is nothing to insure against; use "none"'
        raise Mistake(("insurance_pays",), problem)
    if game.surrender not in ("none", "late"):
        problem = f'{_FACE_UP}, so a blackjack ends the round before any decision; use "late"'
        raise Mistake(("surrender",), problem)


def _check_tests(game: "Game", key: KeyPath, tests: HandTests) -> None:
    if tests.doubled and key[0] not in ("lines", "free_double_when"):
        problem = "this can never hold: it is asked only of a hand that has not yet doubled"
        raise Mistake((*key, "doubled"), f"{problem}; for what follows, use max_doubles or rescue")
    if tests.upcard and game.dealer_cards_face_up:
        raise Mistake((*key, "upcard"), f"{_FACE_UP}, so neither is the up-card; leave this out")
    if tests.upcard and splits_a_value(cards_like(*tests.upcard), game.deck):
        problem = f"the main bet is solved by the up-card's value, {_BY_VALUE}"
        raise Mistake((*key, "upcard"), f'{problem}; use values, such as "7" or "ten-value A"')
    dealer = tests.dealer if isinstance(tests, LineTests) else None
    if dealer and (test := exact_test(dealer, game.deck)):
        problem = f"the main bet is solved by the values of the dealer's cards, {_BY_VALUE}"
        raise Mistake((*key, "dealer", test), f"{problem}; a side bet can ask this")


def _check_dealer_endings(game: "Game") -> None:
    """The chance of each is kept for every hand, which is what fills the memory."""
    cases = (case for line in game.main_lines for case in line.when.cases)
    asked = {t.dealer.model_dump_json(): t.dealer for case in cases for t in case if t.dealer}
    if _PLAIN_ENDINGS * 2 ** len(asked) <= MOST_DEALER_ENDINGS:
        return
    endings = set()
    for cards in _finished_dealer_hands(game):
        seen = Evidence(cards, (), cards[0], False)
        points = min(total(cards).points, BLACKJACK + 1)
        endings.add((points, seen.is_blackjack, *(tests.holds(seen) for tests in asked.values())))
        if len(endings) > MOST_DEALER_ENDINGS:
            raise Mistake(
                ("lines",),
                f"these tell more than {MOST_DEALER_ENDINGS} of the dealer's finished hands "
                "apart, which is too many to solve; make fewer dealer tests, or narrow each "
                "with a total or bust = true",
            )


def _finished_dealer_hands(game: "Game") -> Iterator[tuple[Card, ...]]:
    """By their values, each once."""
    values, hands = _one_of_each_value(game), set[tuple[Card, ...]]({()})
    while hands:
        grown = {tuple(sorted((*hand, card))) for hand in hands for card in values}
        hands = set(filter(game.dealer_draws_to, grown))
        yield from grown - hands


def _one_of_each_value(game: "Game") -> list[Card]:
    return list({card.points: card for card in game.deck}.values())


def _check_exact_cards(game: "Game", by_key: dict[KeyPath, list[Watch]]) -> None:
    if game.multipliers:
        problem = f"with multiplier cards, a hand is solved by its values, {_BY_VALUE}"
        raise Mistake(next(iter(by_key)), f"{problem}; leave out those tests, or the multipliers")
    kinds = kinds_of([watch for watches in by_key.values() for watch in watches], game.deck)
    if game.max_split_hands > 2:
        _check_resplits(game, kinds)
        _check_ended_pairs(game, kinds)
    _check_hands(game, by_key, kinds)


def _check_hands(game: "Game", by_key: dict[KeyPath, list[Watch]], kinds: list[Kind]) -> None:
    showing = comb(len(kinds) + 1, 2) if game.dealer_cards_face_up else len(kinds)
    hands = 0
    counted: set[tuple[tuple[int, ...], int]] = set()
    for key, watches in by_key.items():
        for pool in watched_pools(watches, kinds).items() - counted:
            counted.add(pool)
            hands += count_hands((kinds[place][0].points for place in pool[0]), pool[1])
            if hands > MOST_EXACT_HANDS:
                raise Mistake(
                    key,
                    f"by suit or rank, the main bet would tell more than {MOST_EXACT_HANDS:,} "
                    "hands apart, which is too many to solve; give such tests a count with a "
                    "small max, name their cards, or ask for cards all of one suit",
                )
            if (_HANDS_BY_VALUE + hands) * showing * len(kinds) > _MOST_WORK:
                raise Mistake(
                    key,
                    f"{_FACE_UP}, and by suit or rank they could show in {showing:,} ways, which "
                    "is too many to solve; name the cards that such tests are for, or one suit",
                )


def _check_resplits(game: "Game", kinds: list[Kind]) -> None:
    """A resplit is solved by counting pair cards, so any of those must pair with any other."""
    tens = [card.rank for kind in kinds if (card := kind[0]).points == 10]
    by_rank = game.split_when.same_rank is True and len(tens) == len(set(tens))
    split = game.split_when.model_copy(update={"same_rank": None}) if by_rank else game.split_when
    for key, when in (("split_when", split), ("free_split_when", game.free_split_when)):
        if when is not None and any(watch_for(case, game.deck) for case in when.cases):
            raise Mistake(
                (key,),
                "resplits are solved only for pairs that go by value, or by same_rank = true in "
                "split_when where no test sees a ten-value card's suit; use max_split_hands = 2",
            )


def _check_ended_pairs(game: "Game", kinds: list[Kind]) -> None:
    """A line that ends some pairs of a value, and not others, also decides which are resplit."""
    ending = [(place, line.when) for place, line in enumerate(game.lines) if line.at_once]
    for points, of_value in groupby((kind[0] for kind in kinds), lambda card: card.points):
        pairs = list(combinations_with_replacement(of_value, 2))
        if len(pairs) == 1 or game.split_hands_allowed(of_aces=points == 1) == 2:
            continue
        stake = Stake(split=True, split_aces=points == 1)
        for place, when in ending:
            ups = _one_of_each_value(game) if when.asks("upcard") else game.deck[:1]
            ends = ({when.holds(Holding(p, stake, up).evidence()) for p in pairs} for up in ups)
            if {True, False} in ends:
                raise Mistake(
                    ("lines", place, "at_once"),
                    "resplits are solved only for pairs that go by value, and this line ends some "
                    "by suit or rank; add split = false to its tests, or use max_split_hands = 2",
                )
