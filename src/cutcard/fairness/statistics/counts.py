"""Tests of how often things come: cards at positions, pairs of cards, and reveals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations_with_replacement
from math import fsum

from cutcard.fairness.statistics.results import Cell, Result
from cutcard.rules.cards import Card
from cutcard.rules.game import Game
from cutcard.rules.multipliers import Multipliers, Reveal

_LEAST_EXPECTED = 10


class ShoeCounts:
    def __init__(self, game: Game) -> None:
        self._deck, self._decks, self._size, self._count = game.deck, game.decks, game.shoe_size, 0
        self._positions: Counter[tuple[int, Card]] = Counter()
        self._odd_pairs: Counter[tuple[Card, Card]] = Counter()
        self._even_pairs: Counter[tuple[Card, Card]] = Counter()

    def add(self, shoe: Sequence[Card]) -> None:
        self._count += 1
        self._positions.update(enumerate(shoe))
        self._odd_pairs.update(zip(shoe[::2], shoe[1::2], strict=True))
        self._even_pairs.update(zip(shoe[1::2], [*shoe[2::2], shoe[0]], strict=True))

    def results(self) -> Iterator[Result]:
        size, each = self._size, self._count / len(self._deck)
        counts = (self._positions[place, card] for place in range(size) for card in self._deck)
        # Every shoe holds every card, which widens Pearson's statistic by size / (size - 1).
        statistic = _pearson((count, each) for count in counts) * (size - 1) / size
        yield Result("position", self._count * size, statistic, (size - 1) * (len(self._deck) - 1))
        yield self._pairs("odd-pairs", self._odd_pairs)
        yield self._pairs("even-pairs", self._even_pairs)

    def _pairs(self, name: str, pairs: Counter[tuple[Card, Card]]) -> Result:
        """Which cards meet, and which of the two comes first. The parts are independent."""
        decks, size, total = self._decks, self._size, pairs.total()
        meetings, orders = [], []
        for one, other in combinations_with_replacement(self._deck, 2):
            expected = total * decks * (decks - (one == other)) / (size * (size - 1))
            if one != other:
                meetings.append((pairs[one, other] + pairs[other, one], 2 * expected))
                orders.append((pairs[one, other] - pairs[other, one]) ** 2 / (2 * expected))
            elif expected:
                meetings.append((pairs[one, one], expected))
        # Each card is in exactly one pair, which fixes a sum for each and widens the rest a little.
        statistic = _pearson(meetings) * (size - 3) / (size - 2) + fsum(orders)
        return Result(name, total, statistic, len(meetings) - len(self._deck) + len(orders))


class RevealCounts:
    def __init__(self, multipliers: Multipliers, deck: Sequence[Card]) -> None:
        self._deck = deck
        self._mix = {entry.times: entry.weight for entry in multipliers.mix if entry.weight}
        self._weights: Counter[str] = Counter()
        # A fixed multiplier that the mix also has cannot be told from it, so those are one kind.
        self._not_all_mixed = {k.cards for k in multipliers.drawn_rounds if k.times in self._mix}
        for kind in multipliers.drawn_rounds:
            self._weights[self._kind(kind.cards, kind.times)] += kind.weight
        self._kinds: Counter[str] = Counter()
        self._times: Counter[str] = Counter()
        self._cards: Counter[Card] = Counter()
        self._spread = 0

    def add(self, reveal: Reveal) -> None:
        size = len(reveal)
        self._kinds[self._kind(size, reveal[0].times if reveal else None)] += 1
        self._cards.update(shown.card for shown in reveal)
        self._spread += size * (len(self._deck) - size)
        if reveal and reveal[0].times in self._mix and size not in self._not_all_mixed:
            self._times.update(f"×{shown.times}" for shown in reveal)

    def results(self) -> Iterator[Result]:
        yield _against_weights("reveal-kinds", self._kinds, self._weights)
        if self._times:
            mix = {f"×{times}": weight for times, weight in self._mix.items()}
            yield _against_weights("reveal-multipliers", self._times, mix)
        if total := self._cards.total():
            statistic = _pearson(
                (self._cards[card], total / len(self._deck)) for card in self._deck
            )
            # The cards of one reveal all differ, which narrows Pearson's statistic.
            statistic *= total * (len(self._deck) - 1) / self._spread
            yield Result("reveal-cards", total, statistic, len(self._deck) - 1)

    def _kind(self, cards: int, times: Decimal | None) -> str:
        fixed = f" at ×{times}" if cards and times and times not in self._mix else ""
        return f"{cards} card{'' if cards == 1 else 's'}{fixed}"


def _against_weights(name: str, counts: Counter[str], weights: Mapping[str, int]) -> Result:
    total, whole = counts.total(), sum(weights.values())
    cells = [Cell(key, counts[key], total * weight / whole) for key, weight in weights.items()]
    # The rarest are pooled until the approximation holds.
    pools = [(cell.observed, cell.expected) for cell in cells]
    while len(pools := sorted(pools, key=lambda pool: pool[1])) > 1:
        (seen, due), (next_seen, next_due), *rest = pools
        if due >= _LEAST_EXPECTED:
            break
        pools = [(seen + next_seen, due + next_due), *rest]
    return Result(name, total, _pearson(pools), len(pools) - 1, cells)


def _pearson(cells: Iterable[tuple[int, float]]) -> float:
    return fsum((observed - expected) ** 2 / expected for observed, expected in cells)
