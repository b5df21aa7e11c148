"""Looks for cards that hit a side bet's line, and has the engine pay them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement, cycle, islice
from random import Random

from cutcard.engine.bets import Bet
from cutcard.engine.legality import legal_actions
from cutcard.engine.player import deal, play
from cutcard.engine.settlement import cards_looked_at
from cutcard.engine.state import Round
from cutcard.rules.cards import DECK, RANKS, SUITS, Card, is_two_card_21
from cutcard.rules.conditions import CardTests, Case, Evidence, Tests
from cutcard.rules.errors import Refusal
from cutcard.rules.game import MAIN, SEATS, Game, Move
from cutcard.rules.multipliers import Reveal
from cutcard.rules.patterns import cards_like
from cutcard.rules.side_bets import Looks, Prize
from cutcard.studies.exposure.winning_hands import WinningRound

_TRIES = 1500
_IDLE = (Move.PLAY_ON, Move.DECLINE_ALL, Move.STAND, Move.NO_MORE_BETS)
_BLACKJACK_CARDS = [card for card in DECK if card.points in (1, 10)]

_Cards = tuple[Card, ...]


def shoe_for(game: Game, bet: str, prize: Prize) -> tuple[Card, ...] | None:
    """For one seat. None says only that the search found nothing."""
    rules, random = game.side_bets[bet], Random(0)
    for case in islice(cycle(prize.line.when.cases), _TRIES):
        seat, dealer = _deal(game, rules.looks_at, case, random)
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
    rules, seat = game.side_bets[bet], SEATS[0]
    side = Bet(bet, stake_minor, seat if rules.per == "seat" else None)
    bets = [Bet(MAIN, main_minor, seat), side]
    _, actions = play_idly(game, bets, shoe)
    return WinningRound.played(game, bets[:1] if rules.after_deal else bets, shoe, (), actions)


def play_idly(
    game: Game,
    bets: Sequence[Bet],
    shoe: Sequence[Card],
    reveal: Reveal = (),
    draws: Sequence[Move] = (),
) -> tuple[Round, list[str]]:
    """One seat makes each bet when it can, takes cards by `draws`, and does as little else."""
    later = {b.bet: f"{b.bet} {b.seat} {b.amount}" for b in bets if b.bet in game.after_deal_bets}
    round, actions = deal(game, [bet for bet in bets if bet.bet not in later], shoe, reveal), []
    while not round.finished:
        legal, to_draw = legal_actions(round), draws[len(round.hands[0].cards) - 2 :]
        action = next(each for each in (*later, *to_draw, *_IDLE) if each in legal)
        actions.append(later.get(action, str(action)))
        round = play(round, actions[-1])
    return round, actions


def won_by(round: WinningRound, bet: str) -> int:
    return sum(net for key, net in round.net.items() if key.rpartition("/")[2] == bet)


def _deal(game: Game, looks_at: Looks, case: Case, random: Random) -> tuple[_Cards, _Cards]:
    """The seat's cards and the dealer's. A rare line is common among few kinds of card."""
    few = _few_cards([cards for tests in case for cards in _named(tests)], random)

    def draw(is_looked_at: bool) -> Card:
        return random.choice(few if random.random() < (0.95 if is_looked_at else 0.3) else DECK)

    seat: _Cards = draw(looks_at.at_seat), draw(looks_at.at_seat)
    dealer = [draw(looks_at is not Looks.SEAT), draw(not looks_at.is_face_up)]
    for tests in case:
        if tests.seat:
            passing = _seats_passing(tests.seat.model_dump_json(exclude_defaults=True))
            seat = random.choice(passing or [seat])
        if tests.dealer_blackjack:
            dealer[1] = random.choice(_BLACKJACK_CARDS)
    while game.dealer_draws_to(dealer):
        dealer.append(draw(looks_at is Looks.DEALER_HAND))
    return seat, tuple(dealer)


@lru_cache(maxsize=64)
def _seats_passing(tests_json: str) -> list[_Cards]:
    tests = CardTests.model_validate_json(tests_json)
    pairs = combinations_with_replacement(DECK, 2)
    return [pair for pair in pairs if tests.holds(Evidence(pair, pair, DECK[0], False))]


def _few_cards(named: list[frozenset[Card]], random: Random) -> list[Card]:
    start, suits = random.randrange(len(RANKS)), random.sample(SUITS, random.choice((1, 1, 2, 4)))
    run = cards_like(*(2 * RANKS)[start : start + random.randint(1, 4)])
    groups = named if named and random.random() < 0.7 else [*named, run]
    # Of each group only a few suits, so that they often agree; but never none of it.
    few = ({card for card in group if card.suit in suits} or group for group in groups)
    return sorted(set().union(*few), key=DECK.index)


def _named(tests: Tests) -> list[frozenset[Card]]:
    placed = (tests.upcard, tests.last, *tests.nth.values())
    return tests.named_cards + [cards_like(each) for each in chain(*filter(None, placed))]
