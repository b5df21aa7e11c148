"""Every deal that a side bet can be judged on, up to symmetry, with its exact chance."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement, product

from cutcard.rules.cards import DECK, RANKS, SUITS, Card, read_cards
from cutcard.rules.conditions import Evidence
from tests.support.oracle import best, hard, value


def line_chances(bet, deals):
    chances = Counter()
    for evidence, chance in deals:
        prize = bet.best_prize(evidence)
        chances[prize.line.name if prize else None] += chance
    return chances


def expected_profit(bet, deals):
    profits = {None: -1} | {line.name: odds.profit for line, odds in bet.prizes}
    chances = line_chances(bet, deals)
    return sum(profits[name] * chance for name, chance in chances.items()) / chances.total()


def deals_for(bet, decks):
    """The dealer hits soft 17, as in every figure that we check."""
    return {
        "seat": _two_cards,
        "dealer-first-two": _two_cards,
        "seat-and-upcard": _three_cards,
        "dealer-hand": _dealer_hands,
    }[bet.looks_at](decks)


def _chance(cards, decks):
    chance = 1
    for place, card in enumerate(cards):
        chance *= (decks - cards[:place].count(card)) / (52 * decks - place)
    return chance


@cache
def _two_cards(decks):
    deals = []
    for cards in combinations_with_replacement(DECK, 2):
        chance = _chance(cards, decks) * len(set(cards))
        values, left = [value(card) for card in cards], 52 * decks - 2
        aces, tens = 4 * decks - values.count(1), 16 * decks - values.count(10)
        blackjack = 2 * aces * tens / (left * (left - 1))
        deals.append((Evidence(cards, cards, Card("As"), True), chance * blackjack))
        deals.append((Evidence(cards, cards, Card("As"), False), chance * (1 - blackjack)))
    return deals


@cache
def _three_cards(decks):
    """For bets that name no suit or colour: one deal stands for all that match in the same way."""
    patterns = {}
    for suits in product(SUITS, repeat=3):
        patterns.setdefault(tuple(map(suits.index, suits)), []).append(suits)
    deals = []
    for seat, up in product(combinations_with_replacement(RANKS, 2), RANKS):
        for alike in patterns.values():
            cards = read_cards(map("".join, zip((*seat, up), alike[0], strict=True)))
            chance = _chance(cards, decks) * len(alike) * len(set(seat))
            deals.append((Evidence(cards, cards[:2], cards[2], False), chance))
    return deals


@cache
def _dealer_hands(decks):
    """Each hand three times: in one suit, in one colour but two suits, and in both colours."""
    deals = []
    for ranks, (suited, coloured, anyhow) in _dealer_ranks(decks):
        for last_suit, chance in (
            ("s", suited),
            ("c", coloured - suited),
            ("h", anyhow - coloured),
        ):
            cards = read_cards([*(rank + "s" for rank in ranks[:-1]), ranks[-1] + last_suit])
            blackjack = len(cards) == 2 and best(cards) == 21
            deals.append((Evidence(cards, (), cards[0], blackjack), chance))
    return deals


def _dealer_ranks(decks):
    """Finished hands, and the chance of each within one, two or four given suits.

    Past three cards, one hand stands for all with its up-card, length and total.
    """
    finished = {}
    drawing = {rank: [1 / 13] * 3 for rank in RANKS}
    while drawing:
        longer = defaultdict(lambda: [0, 0, 0])
        for ranks, chances in drawing.items():
            if best(ranks) > 17 or (best(ranks) == 17 == hard(ranks)):
                alike = ranks if len(ranks) <= 3 else (ranks[0], len(ranks), best(ranks))
                sums = finished.setdefault(alike, (ranks, [0, 0, 0]))[1]
                sums[:] = map(sum, zip(sums, chances, strict=True))
            else:
                _draw(ranks, chances, decks, longer)
        drawing = longer
    return finished.values()


def _draw(ranks, chances, decks, longer):
    values = [value(rank) for rank in ranks]
    for rank in RANKS:
        # The four ten-value ranks are taken to run out together.
        gone = values.count(value(rank)) / (4 if value(rank) == 10 else 1)
        hand = ranks + rank
        if len(hand) > 3:
            hand = hand[0] + "".join(sorted("T" if value(r) == 10 else r for r in hand[1:]))
        for place, suits in enumerate((1, 2, 4)):
            left = max(suits * decks - gone, 0)
            longer[hand][place] += chances[place] * left / (52 * decks - len(ranks))
