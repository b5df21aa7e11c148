"""A compiled game and a shoe: the hands that can come of it, and the dealer's odds against each."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from cutcard.maths.arrays import Bools, Floats, Ints
from cutcard.maths.compiled.hands import NO_HAND, Hands
from cutcard.maths.compiled.tables import CompiledGame, compiled
from cutcard.maths.dealer import dealer_odds
from cutcard.maths.hands import ACE, CARD_KEYS, VALUES, counts_of, value_counts
from cutcard.maths.main_bet.terms import Terms, terms_of
from cutcard.maths.work import as_recipe
from cutcard.rules.cards import Card
from cutcard.rules.game import Game
from cutcard.rules.main_bet.hand import Stake


class GameModel:
    def __init__(
        self,
        game: Game,
        *,
        gone: Sequence[Card] = (),
        root: Sequence[Card] = (),
        pairs: Sequence[int] = range(VALUES),
        starts: Sequence[int] | None = None,
    ) -> None:
        """`gone` has left the shoe. To save work, it provides only for the hand `root` and what it
        can become, for splits of the values in `pairs`, and for the dealer's `starts`.
        """
        self.game, self.compiled = game, compiled(game)
        self._recipe = partial(GameModel, game, gone=gone, root=root, pairs=pairs, starts=starts)
        tables = self.compiled
        self.starts = range(len(tables.dealer.starts)) if starts is None else starts
        self.peeks: Bools = tables.peeks[list(self.starts)]
        self.shoe = value_counts(game.deck) * game.decks - value_counts(gone)
        self.of_kind = np.array([game.decks * len(kind) for _, kind in tables.kinds], float)
        np.subtract.at(self.of_kind, [tables.kind_of[card] for card in gone], 1)

        self.hands, self.kept = _drawn_from(tables, root)  # And their places in `compiled`.
        self.rows: Ints = tables.rows[self.kept]  # [hand]: its row of the compiled tables.
        self._terms: dict[Stake, Terms] = {}

        # A split hand faces a shoe that also lacks the pair cards in the other hands.
        hands = self.hands
        removed: dict[tuple[int | None, int], Ints] = {(None, 0): hands.keys}
        for pair in pairs:
            for others in range(1, 2 * self.split_hands(pair) - 2):
                fewer = hands.keys + others * CARD_KEYS[pair]
                removed[pair, others] = np.where(hands.counts[:, pair] > 0, fewer, hands.keys)
        keys, places = np.unique(np.array(list(removed.values())), return_inverse=True)
        # In the hands' own order, since a pass over the hands would otherwise wait for memory.
        order = np.argsort(counts_of(keys).sum(axis=1), kind="stable")
        self.dealer = dealer_odds(tables.dealer, self.shoe - counts_of(keys[order]), self.starts)
        # By pair and by how many of its cards are elsewhere: each hand's place in `dealer`.
        self.facing: dict[tuple[int | None, int], Ints]
        self.facing = dict(zip(removed, np.argsort(order)[places], strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return as_recipe(self._recipe)

    def split_hands(self, pair: int) -> int:
        return self.game.split_hands_allowed(of_aces=pair == ACE)

    def terms(self, stake: Stake) -> Terms:
        """Stakes that play and pay alike share one, so that they are solved once."""
        if stake not in self._terms:
            new = terms_of(self.compiled, stake, self.starts)
            self._terms[stake] = next(filter(new.is_like, list(self._terms.values())), new)
        return self._terms[stake]

    def place_of(self, hands: Ints | int) -> Ints:
        """Of hands of `compiled` that are kept."""
        return np.searchsorted(self.kept, hands)

    @property
    def dealer_before_play(self) -> Floats:
        """[start, outcome], with no cards out but the root's."""
        odds: Floats = self.dealer[:, self.facing[None, 0][0]]
        return odds


def _drawn_from(tables: CompiledGame, root: Sequence[Card]) -> tuple[Hands, Ints]:
    """A root of one card stands for every card of its value."""
    hands = tables.hands._replace(
        after=np.where(tables.goes_on[tables.rows, None], tables.hands.after, NO_HAND)
    )
    first = tables.hand_of(root)
    reached = np.zeros(len(hands.keys) + 1, bool)  # The spare one is where NO_HAND looks.
    level = np.flatnonzero(hands.keys == hands.keys[first]) if len(root) == 1 else np.array([first])
    while len(level):
        reached[level] = True
        level = np.unique(hands.after[level])
        level = level[level != NO_HAND]
    kept = np.flatnonzero(reached[:-1])
    return hands.only(kept), kept
