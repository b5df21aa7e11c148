"""Looks for cards that hit a side bet's line, and has the engine pay them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from cutcard.engine.bets import Bet
from cutcard.engine.legality import legal_actions
from cutcard.engine.player import deal, play
from cutcard.engine.settlement import cards_looked_at
from cutcard.rules.cards import DECK, RANKS, SUITS, Card, is_two_card_21
from cutcard.rules.conditions import Condition, Evidence
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, SEATS, Game, Move
from cutcard.rules.side_bets import Looks, Prize
from cutcard.studies.winning_hands import WinningRound

_TRIES = 1500
_IDLE = (Move.DECLINE_ALL, Move.STAND, Move.NO_MORE_BETS)
_BLACKJACK_CARDS = [card for card in DECK if card.points in (1, 10)]


def shoe_for(game: Game, bet: str, prize: Prize) -> tuple[Card, ...] | None:
    """For one seat. None says only that the search found nothing."""
    rules, random = game.side_bets[bet], Random(0)
    for _ in range(_TRIES):
        seat, dealer = _deal(game, rules.looks_at, prize.line.when, random)
        cards = cards_looked_at(rules.looks_at, seat, dealer)
        if prize.line.when.holds(Evidence(cards, seat, dealer[0], is_two_card_21(dealer))):
            shoe = (seat[0], dealer[0], seat[1], *dealer[1:])
            try:
                game.check_cards(shoe)  # Far quicker than the engine, which would say so too.
                round = play_line(game, bet, shoe, rules.step, rules.step * game.step(MAIN))
            except Refusal:
                continue
            if won_by(round, bet) == prize.odds.profit * rules.step:
                return shoe
    return None


def play_line(
    game: Game, bet: str, shoe: Sequence[Card], stake_minor: int, main_minor: int
) -> WinningRound:
    """The seat makes the bet, and otherwise does as little as it can."""
    rules, seat = game.side_bets[bet], SEATS[0]
    side = Bet(bet, stake_minor, seat if rules.per == "seat" else None)
    bets = [Bet(MAIN, main_minor, seat), *[side] * (not rules.after_deal)]
    round, actions = deal(game, bets, shoe), []
    while not round.finished:
        legal = legal_actions(round)
        idle = next(move.value for move in _IDLE if move in legal)
        actions.append(f"{bet} {seat} {stake_minor}" if bet in legal else idle)
        round = play(round, actions[-1])
    return WinningRound.played(game, bets, shoe, (), actions)


def won_by(round: WinningRound, bet: str) -> int:
    return sum(net for key, net in round.net.items() if key.rpartition("/")[2] == bet)


def _deal(
    game: Game, looks_at: Looks, when: Condition, random: Random
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The seat's cards and the dealer's. A rare line is common among few kinds of card."""
    few = _few_cards(when, random)

    def draw(is_looked_at: bool) -> Card:
        return random.choice(few if random.random() < (0.95 if is_looked_at else 0.3) else DECK)

    seat = draw(looks_at.at_seat), draw(looks_at.at_seat)
    dealer = [draw(looks_at is not Looks.SEAT), draw(not looks_at.at_seat)]
    if when.dealer_blackjack:
        dealer[1] = random.choice(_BLACKJACK_CARDS)
    while game.dealer_draws_to(dealer):
        dealer.append(draw(looks_at is Looks.DEALER_HAND))
    return seat, tuple(dealer)


def _few_cards(when: Condition, random: Random) -> list[Card]:
    named = tuple(_named(when))
    start, suits = random.randrange(len(RANKS)), random.sample(SUITS, random.choice((1, 1, 2, 4)))
    run = tuple((2 * RANKS)[start : start + random.randint(1, 4)])
    wanted = named if named and random.random() < 0.7 else named + run
    return [c for c in DECK if c in wanted or (c.rank in wanted and c.suit in suits)]


def _named(when: Condition) -> Iterator[str]:
    return chain(when.cards or (), when.includes or (), when.upcard or (), *when.nth.values())
