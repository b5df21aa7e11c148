"""Stacks a real shoe with the best hands, choosing at random among cards that do equally well."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from random import Random

import numpy as np

from cutcard.maths.arrays import Floats
from cutcard.maths.hands import VALUES, counts_of, value_of
from cutcard.rules.cards import Card
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, Game, Move
from cutcard.rules.main_bet.hand import Stake
from cutcard.rules.multipliers import Reveal
from cutcard.studies.exposure.best_hands import DOUBLE, GIVE_UP, HIT, NEVER, TIE, BestHands
from cutcard.studies.exposure.staging import Seat, Staging


def best_cases(best: BestHands) -> list[int]:
    """First those that leave most to hands which do not get the best cards."""
    ease = np.maximum(best.of_pairs(Stake(), 1), 0).sum(axis=(0, 1))
    cases = np.flatnonzero(best.by_case >= best.by_case.max() - TIE).tolist()
    return sorted(cases, key=lambda case: (-ease[case], -case))


class Stacker:
    """Refuses when the shoe runs out. A hand takes any multiplier card that it `seeks`."""

    def __init__(
        self, best: BestHands, case: int, random: Random, reveal: Reveal = (), seeks: bool = True
    ) -> None:
        self._best, self._case, self._random = best, case, random
        self._times = {shown.card: shown.times for shown in reveal}
        self._seeks, self._left = seeks, Counter(best.game.deck * best.game.decks)
        self.staging = Staging(self._dealer(), (), reveal, bool(best.insurance[case]))

    def add_seat(self, enough: Fraction, tries: int) -> Fraction:
        """The best of some tries, and what the engine pays it for each unit."""
        game, left, found = self._best.game, self._left, []
        for _ in range(tries):
            self._left = left.copy()
            seat = self.seat()
            round, _ = self.staging._replace(seats=(seat,)).play(game, [game.step(MAIN)])
            found.append((Fraction(sum(round.net.values()), game.step(MAIN)), seat, self._left))
            if found[-1][0] == enough:
                break
        won, seat, self._left = max(found, key=lambda each: each[0])
        self.staging = self.staging._replace(seats=(*self.staging.seats, seat))
        return won

    def seat(self) -> Seat:
        hands = self._best.game.max_split_hands
        kind = self._kind(self._best.of_pairs(Stake(), hands)[..., self._case].max(axis=1))
        self._cards, self._moves = list[Card](), list[Move]()
        self._play(self._deal(kind, ()), Stake(), hands)
        return Seat(tuple(self._cards), tuple(self._moves))

    def _play(self, first: Card, stake: Stake, hands: int) -> None:
        best, case, model = self._best, self._case, self._best.model
        kind = self._kind(best.of_pairs(stake, hands)[model.kind_of[first], :, case])
        pair = model.kind_of[first], kind, case
        split = max(best.splits(stake, hands), key=lambda each: each.worth[pair], default=None)
        if split and split.worth[pair] > best.of_pairs(stake, 1)[pair] + TIE:
            self._moves.append(Move.SPLIT)
            for card, part in zip((first, self._deal(kind, ())), split.parts, strict=True):
                self._play(card, *part)
            return
        cards, layer = [first, self._deal(kind, [first])], 0
        worth, choice = best.play(stake)
        while (chosen := choice[layer, hand := model.hand_of(cards), case]) >= DOUBLE:
            self._moves.append(Move.HIT if chosen == HIT else Move.DOUBLE)
            layer = layer if chosen == HIT else model.ladder(stake).doubled[layer, chosen - DOUBLE]
            cards.append(self._deal(self._kind(worth[layer, model.hands.after[hand], case]), cards))
        giving_up = Move.RESCUE if layer else Move.SURRENDER
        self._moves.append(giving_up if chosen == GIVE_UP else Move.STAND)

    def _kind(self, worth: Floats) -> int:
        """One of the best that are left. A low card is likelier, as it leaves more ways on."""
        copies = np.array([sum(map(self._left.__getitem__, k)) for _, k in self._best.model.kinds])
        worth = np.where(copies, worth, NEVER)
        if worth.max() == NEVER:
            raise Refusal("shoe-empty", "no card is left for this hand")
        weights = (worth >= worth.max() - TIE) * copies / (self._best.model.values + 2) ** 2
        return self._random.choices(range(len(copies)), weights)[0]

    def _deal(self, kind: int, hand: Collection[Card]) -> Card:
        wanted = self._times.keys() - hand if self._seeks else ()
        self._cards.append(self._take(self._best.model.kinds[kind][1], wanted))
        return self._cards[-1]

    def _take(self, cards: Sequence[Card], wanted: Collection[Card] = ()) -> Card:
        def appeal(card: Card) -> tuple[object, ...]:
            times = self._times.get(card, 0)
            return self._left[card] > 0, times if card in wanted else -times, self._left[card]

        self._left[card := max(cards, key=appeal)] -= 1
        return card

    def _dealer(self) -> tuple[Card, ...]:
        best, dealer = self._best, self._best.model.dealer
        start, outcome = best.starts[self._case], best.outcomes[self._case]
        weights = best.dealer_weights[:, start] * (dealer.outcome == outcome)
        (counts,) = counts_of(np.array(self._random.choices(dealer.keys, weights)))
        cards = [
            self._take([card for card in best.game.deck if value_of(card) == value])
            for value in np.repeat(range(VALUES), counts)
        ]
        shown = [cards.pop([*map(value_of, cards)].index(each)) for each in dealer.starts[start]]
        return next(_in_order(best.game, tuple(shown), cards))


def _in_order(game: Game, dealt: tuple[Card, ...], rest: list[Card]) -> Iterator[tuple[Card, ...]]:
    """So that the dealer draws them all."""
    if not rest:
        yield dealt
    elif game.dealer_draws_to(dealt):
        for card in {card.points: card for card in rest}.values():
            others = rest.copy()
            others.remove(card)
            yield from _in_order(game, (*dealt, card), others)
