"""The part of a game that no reveal changes: the hands, and the dealer's odds against each."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from cutcard.maths.arrays import Floats, Ints
from cutcard.maths.dealer import dealer_odds
from cutcard.maths.hands import (
    ACE,
    CARD_KEYS,
    DECK_COUNTS,
    ONE_OF_EACH,
    VALUES,
    by_total,
    counts_of,
    hands_from,
    value_counts,
)
from cutcard.maths.work import as_recipe
from cutcard.rules.cards import Card
from cutcard.rules.game import Game


class GameModel:
    def __init__(
        self,
        game: Game,
        *,
        gone: Sequence[Card] = (),
        root: Sequence[Card] = (),
        pairs: Sequence[int] = range(VALUES),
        upcards: Sequence[int] = range(VALUES),
    ) -> None:
        """`gone` has left the shoe. To save work, it provides only for hands that hold `root`,
        splits of the values in `pairs`, and the values in `upcards`.
        """
        self.game, self.upcards = game, upcards
        self._recipe = partial(GameModel, game, gone=gone, root=root, pairs=pairs, upcards=upcards)
        self.shoe = DECK_COUNTS * game.decks - value_counts(gone)
        self.hands = hands = hands_from(value_counts(root), game.charlie)
        self.may_double = by_total(game.may_double)[hands.soft, hands.total]
        self.peeks = np.array([game.peeks_under(card) for card in ONE_OF_EACH])

        # A split hand faces a shoe that also lacks the pair cards in the other hands.
        removed: dict[tuple[int | None, int], Ints] = {(None, 0): hands.keys}
        for pair in pairs:
            for others in range(1, 2 * self.split_hands(pair) - 2):
                fewer = hands.keys + others * CARD_KEYS[pair]
                removed[pair, others] = np.where(hands.counts[:, pair] > 0, fewer, hands.keys)
        keys, rows = np.unique(np.array(list(removed.values())), return_inverse=True)
        self.dealer = dealer_odds(game, self.shoe - counts_of(keys), upcards)
        # By pair and by how many of its cards are elsewhere: each hand's row of `dealer`.
        self.rows: dict[tuple[int | None, int], Ints] = dict(zip(removed, rows, strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return as_recipe(self._recipe)

    def split_hands(self, pair: int) -> int:
        return self.game.split_hands_allowed(of_aces=pair == ACE)

    @property
    def dealer_before_play(self) -> Floats:
        """[up-card, outcome], with no cards out but the root's."""
        odds: Floats = self.dealer[self.rows[None, 0][0]]
        return odds
