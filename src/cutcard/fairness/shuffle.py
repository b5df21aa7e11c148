"""The cards and the reveal of each round of a shoe, from its seeds alone."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from cutcard.fairness.seeds import WORDS_A_BLOCK, Seeds, Stream, new_server_seed
from cutcard.rules.cards import Card, hard_total
from cutcard.rules.game import MOST_SPLIT_HANDS, USUAL_SEATS, Game, most_points
from cutcard.rules.multipliers import MultiplierCard, Reveal

_USUALLY_ENOUGH = 24  # Cards a seat, to add up to more than any round can use.


def shuffled(cards: Sequence[Card], stream: Stream, count: int | None = None) -> tuple[Card, ...]:
    """Fisher–Yates from the front, so it can stop after the first `count` cards."""
    pile = list(cards)
    count = len(pile) if count is None else count
    for place in range(count):
        other = place + stream.below(len(pile) - place)
        pile[place], pile[other] = pile[other], pile[place]
    return tuple(pile[:count])


@lru_cache(maxsize=1024)  # A shoe deals dozens of rounds.
def _shoe(deck: tuple[Card, ...], decks: int, seeds: Seeds) -> tuple[Card, ...]:
    return shuffled(deck * decks, seeds.stream("shoe"))


def raw_output(game: Game, seeds: Seeds) -> bytes:
    """What the shuffle of a whole shoe reads from the generator: one word for each card."""
    return b"".join(islice(seeds.blocks("shoe"), game.shoe_size // WORDS_A_BLOCK))


def cards_for_round(game: Game, seeds: Seeds, cards_dealt: int) -> tuple[Card, ...]:
    """Every card that a round could draw, in order, once `cards_dealt` have left the shoe."""
    shoe = _shoe(game.deck, game.decks, seeds)
    left = shoe[cards_dealt:]
    if _outlasts_any_round(game, left):
        return left
    discards = shuffled(shoe[:cards_dealt], seeds.stream("discards"))
    # A full table that keeps splitting can use up a small shoe, discards and all.
    most = most_points(_seats_allowed_for(game) * MOST_SPLIT_HANDS)
    spare_decks = most // hard_total(game.deck) + 1 - game.decks
    return left + discards + shuffled(game.deck * spare_decks, seeds.stream("spare"))


def _seats_allowed_for(game: Game) -> int:
    """A smaller table gets the usual spare decks, so taking seats away changes no card."""
    return max(game.seats, USUAL_SEATS)


def _usually_enough(game: Game) -> int:
    return _USUALLY_ENOUGH * _seats_allowed_for(game)


def _outlasts_any_round(game: Game, cards: Sequence[Card]) -> bool:
    """Then the discards need no shuffle, which would take as long as the deal."""
    most = most_points(_seats_allowed_for(game) * game.max_split_hands)
    return hard_total(cards[: _usually_enough(game)]) > most


def reveal_for_round(game: Game, seeds: Seeds, rounds_dealt: int) -> Reveal:
    multipliers = game.multipliers
    if multipliers is None:
        return ()
    stream = seeds.stream(f"reveal-{rounds_dealt}")
    kinds = multipliers.drawn_rounds
    kind = kinds[stream.weighted([kind.weight for kind in kinds])]
    cards = shuffled(game.deck, stream, kind.cards)
    weights = [entry.weight for entry in multipliers.mix]
    return tuple(
        MultiplierCard(card, kind.times or multipliers.mix[stream.weighted(weights)].times)
        for card in cards
    )


def shuffle_for_round(
    game: Game, seeds: Seeds, cards_dealt: int, rounds_dealt: int
) -> tuple[tuple[Card, ...], Reveal]:
    reveal = reveal_for_round(game, seeds, rounds_dealt)
    if cards_dealt == 0 and game.shoe_size > (enough := _usually_enough(game)):
        # Many shoes deal only one round, so the rest is shuffled only if a second is dealt.
        first = shuffled(game.deck * game.decks, seeds.stream("shoe"), enough)
        if _outlasts_any_round(game, first):
            return first, reveal
    return cards_for_round(game, seeds, cards_dealt), reveal


def shuffle(game: Game, seed: int | str | None = None) -> tuple[tuple[Card, ...], Reveal]:
    """A fresh shoe and a reveal to deal a round from: random, or the same for the same `seed`."""
    seeds = Seeds(new_server_seed(), "") if seed is None else Seeds(b"", str(seed))
    return cards_for_round(game, seeds, 0), reveal_for_round(game, seeds, 0)
