"""A side bet whose odds go by up-card and by suit, as a grid. It is read from the conditions."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cutcard.rules.cards import RANKS, SUITS, Card
from cutcard.rules.conditions import Condition
from cutcard.rules.game import Game
from cutcard.rules.odds import LOSE
from cutcard.rules.patterns import cards_like
from cutcard.rules.side_bets import Looks, Prize, SideBet, best_of
from cutcard.rules.wording import line_meaning

UNSUITED, SUITED = "Unsuited", "Suited"
HEADINGS = ("Up-card", UNSUITED, SUITED)
_AXES = {"upcard": None, "same_suit": None, "cards": None}
_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}


class Entry(NamedTuple):
    """What is paid under one up-card: on any hand that wins, or on one set of `cards`."""

    ranks: str  # Of the up-card.
    cards: str  # Such as "888"; empty for any hand.
    prizes: tuple[Prize | None, ...]  # Unsuited, then suited. None loses.

    @property
    def name(self) -> str:
        upcard = "Ten-value" if self.ranks[1:] else _NAMES.get(self.ranks, self.ranks)
        return f"{upcard}, with {_spelled(self.cards)}" if self.cards else upcard

    @property
    def short_name(self) -> str:
        return _spelled(self.cards or self.ranks[0])

    @property
    def cells(self) -> list[str]:
        return [str(prize.odds if prize else LOSE).capitalize() for prize in self.prizes]


class PayGrid(NamedTuple):
    entries: list[Entry]
    meanings: dict[str, str]  # Of unsuited, of suited, and of each entry that names its cards.


def pay_grid(game: Game, bet: SideBet, paytable: str | None = None) -> PayGrid | None:
    """None if a grid could not say all that the lines do, or would be no shorter."""
    prizes = bet.prizes_under(paytable or bet.paytable)
    ordinary = [prize.line.when for prize in prizes if not prize.line.when.cards]
    if not (ordinary and bet.asks("upcard") and bet.asks("same_suit")):
        return None
    shared = ordinary[0].model_copy(update=_AXES)
    if not all(_fits(prize.line.when, shared, bet) for prize in prizes):
        return None
    entries: list[Entry] = []
    for ranks, under in _by_upcard(game, prizes):
        usual, *special = _entries(ranks, under)
        # A set of cards may also win as an ordinary hand, and only the best line is paid.
        if not all(_is_no_worse(entry, usual) for entry in special):
            return None
        entries += [usual, *special]
    if len(entries) >= len(prizes):
        return None
    return PayGrid(entries, _meanings(bet, shared, entries))


def _meanings(bet: SideBet, shared: Condition, entries: Sequence[Entry]) -> dict[str, str]:
    terms = {
        name: shared.model_copy(update={"same_suit": name == SUITED}) for name in (UNSUITED, SUITED)
    }
    terms |= {each.short_name: Condition(cards=tuple(each.cards)) for each in entries if each.cards}
    lines = {name: bet.lines[0].model_copy(update={"when": when}) for name, when in terms.items()}
    return {name: line_meaning(bet, line) for name, line in lines.items()}


def _fits(when: Condition, shared: Condition, bet: SideBet) -> bool:
    upcards = when.upcards
    is_by_rank = len(upcards) == len({card.rank for card in upcards}) * len(SUITS)
    rest = when.model_copy(update=_AXES).given
    if not when.cards:
        return is_by_rank and rest == shared.given
    is_plain = bet.looks_at is Looks.DEALER_HAND and set(when.cards) <= set(RANKS)
    return is_by_rank and is_plain and rest in ({}, shared.given)


def _by_upcard(game: Game, prizes: Sequence[Prize]) -> Iterator[tuple[str, list[Prize]]]:
    """Ten-value cards go together, unless the lines tell them apart."""
    one_of_each = (card for card in game.deck if card.suit == SUITS[0])
    for _, cards in groupby(one_of_each, key=lambda card: card.points):
        under = {card.rank: [p for p in prizes if _allows(p.line.when, card)] for card in cards}
        first, *others = under.values()
        if all(other == first for other in others):
            yield "".join(under), first
        else:
            yield from under.items()


def _allows(when: Condition, upcard: Card) -> bool:
    return all(upcard in cards_like(*each) for each in (when.upcard, when.cards) if each)


def _entries(ranks: str, prizes: Sequence[Prize]) -> Iterator[Entry]:
    by_cards: dict[str, list[Prize]] = {"": []}
    for prize in prizes:
        cards = "".join(sorted(prize.line.when.cards or (), key=RANKS.index))
        by_cards.setdefault(cards, []).append(prize)
    for cards, its in by_cards.items():
        best = (
            best_of(prize for prize in its if prize.line.when.same_suit in (None, is_suited))
            for is_suited in (False, True)
        )
        yield Entry(ranks, cards, tuple(best))


def _is_no_worse(entry: Entry, usual: Entry) -> bool:
    pairs = zip(entry.prizes, usual.prizes, strict=True)
    return all(other is None or (prize and prize.odds >= other.odds) for prize, other in pairs)


def _spelled(ranks: str) -> str:
    return "-".join(ranks).replace("T", "10") if "T" in ranks else ranks
