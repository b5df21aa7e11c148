"""The value of each bet that can be placed after the deal, on every card seen since the shuffle."""

from collections import Counter
from collections.abc import Callable

from cutcard.engine.events import Ending
from cutcard.engine.legality import Offer
from cutcard.maths.side_bets.mid_round import MidRoundBet
from cutcard.rules.cards import BLACKJACK, Card, hard_total
from cutcard.rules.game import DEALER_STANDS_ON, Game
from cutcard.studies.coach.coaching import BetValue
from cutcard.studies.coach.observation import Observation

_HIGHEST_CARD = 10
_HIGHEST_BUST = BLACKJACK - 1 + _HIGHEST_CARD


def bet_value(
    game: Game, observed: Observation, offer: Offer, against: Callable[[str, Card], MidRoundBet]
) -> BetValue:
    place, unseen = (offer.bet, offer.seat), observed.unseen(game)
    pushes_on = game.side_bets[offer.bet].pushes_if_seat_busts_with
    totals = [(hard_total(hand.cards), hand.ending) for hand in observed.hands_of(offer.seat)]
    if (pushes_on, Ending.BUST) in totals:
        return BetValue(*place, 0.0, 0.0, f"It pushes: the seat has bust with {pushes_on}.")
    if _may_run_dry(game, observed, unseen):
        return BetValue(*place, None, None, "The shoe may run out before the dealer is done.")
    seat_cards = observed.first_two_cards(offer.seat)
    hole = observed.view.dealer.cards[1:]
    worth = against(offer.bet, observed.upcard).worth(unseen, seat_cards, observed.peeked, hole)
    if worth is None:
        return BetValue(*place, None, None, "This bet is too intricate to value at the table.")
    one_card_away = pushes_on and any(
        ending is None and pushes_on <= hard + _HIGHEST_CARD for hard, ending in totals
    )
    note = f"If the seat draws and busts with {pushes_on}, it pushes instead."
    return BetValue(*place, float(worth.ev), float(worth.wins), note if one_card_away else None)


def _may_run_dry(game: Game, observed: Observation, unseen: Counter[Card]) -> bool:
    """Whether the unseen cards count for less than the hands in play could take."""
    if len(observed.seen) >= game.shoe_size:
        return True
    wanted = DEALER_STANDS_ON - 1 + _HIGHEST_CARD - hard_total(observed.view.dealer.cards)
    for hand in observed.view.hands:
        if hand.ending is None:
            may_split = len(hand.cards) <= 2 and len({card.points for card in hand.cards}) == 1
            room = game.max_split_hands - len(observed.hands_of(hand.seat))
            wanted += (1 + room * may_split) * _HIGHEST_BUST - hard_total(hand.cards)
    return sum(card.points * copies for card, copies in unseen.items()) < wanted
