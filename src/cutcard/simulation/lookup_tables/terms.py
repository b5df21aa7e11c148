"""The table's rules: the shoe, the dealer's hand and the peek."""

import numpy as np

from cutcard.maths.dealer import DEALER_BLACKJACK, LONGER_BUST, THREE_CARD_BUST
from cutcard.maths.hands import ACE, CARD_VALUES, ONE_OF_EACH, TEN, VALUES
from cutcard.rules.cards import BLACKJACK, DECK, Card, is_two_card_21, total
from cutcard.rules.game import DEALER_STANDS_ON, INSURANCE_PAYS, Game
from cutcard.simulation.kernels.layout import BLACKJACK_UNDER_ACE, NO_DEALER_CARDS, Terms
from cutcard.simulation.lookup_tables.counting import fill_counting
from cutcard.simulation.scenario import Scenario


def terms_of(scenario: Scenario) -> Terms:
    game, terms = scenario.game, Terms.zeros()
    terms.shoe_size, terms.cut_card, terms.seats = game.shoe_size, game.cut_card, scenario.seats
    terms.value[:] = CARD_VALUES
    terms.most_hands[:] = [game.split_hands_allowed(value == ACE) for value in range(VALUES)]
    cost = scenario.chips // 2
    terms.insurance[:] = -cost, INSURANCE_PAYS.returned(cost) - cost

    for state, by_value in enumerate(_dealer_draws(game), start=NO_DEALER_CARDS):
        terms.dealer_after[state, : len(DECK)] = np.take(by_value, CARD_VALUES)
    terms.dealer_opens[:] = terms.dealer_after[terms.dealer_after[NO_DEALER_CARDS, : len(DECK)]]
    terms.peeks_under_ten = game.peeks_under(ONE_OF_EACH[TEN])
    terms.peeks_under_ace = game.peeks_under(ONE_OF_EACH[ACE])
    fill_counting(terms, scenario)
    terms.needs_up_value = terms.counts or bool(game.after_deal_bets)
    return terms


def _dealer_draws(game: Game) -> list[list[int]]:
    """[state, value], from no cards on. Hands that will end alike share a state."""
    hands: list[tuple[Card, ...]] = [()]
    states: dict[object, int] = {}

    def state_of(cards: tuple[Card, ...]) -> int:
        if not game.dealer_draws_to(cards):
            return _outcome(cards)
        alike = total(cards), min(len(cards), 3)
        if alike not in states:
            states[alike] = NO_DEALER_CARDS + len(hands)
            hands.append(cards)
        return states[alike]

    # `hands` grows as it is read, until no new state turns up.
    return [[state_of((*cards, card)) for card in ONE_OF_EACH] for cards in hands]


def _outcome(cards: tuple[Card, ...]) -> int:
    if is_two_card_21(cards):
        return BLACKJACK_UNDER_ACE if cards[0].is_ace else DEALER_BLACKJACK
    points = total(cards).points
    if points > BLACKJACK:
        return THREE_CARD_BUST if len(cards) == 3 else LONGER_BUST
    return points - DEALER_STANDS_ON
