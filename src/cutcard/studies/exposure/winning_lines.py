"""Looks for cards that hit a side bet's line, and has the engine pay them."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain, combinations_with_replacement, cycle, islice
from random import Random

from cutcard.engine.bets import Bet
from cutcard.engine.settlement import cards_looked_at
from cutcard.rules.cards import BLACKJACK, DECK, RANKS, SUITS, Card, is_two_card_21, total
from cutcard.rules.conditions import CardTests, Case, Evidence, Tests, passes
from cutcard.rules.errors import Refusal
from cutcard.rules.game import INSURANCE, MAIN, Game, Move
from cutcard.rules.patterns import cards_like
from cutcard.rules.side_bets import PLAY_TESTS, Looks, Prize, SideBet
from cutcard.studies.exposure.best_hands import BestHands, most_free_stakes
from cutcard.studies.exposure.stacking import Stacker, best_cases
from cutcard.studies.exposure.staging import Seat, Staging

_TRIES = 1500
_BLACKJACK_CARDS = [card for card in DECK if card.points in (1, 10)]

_Cards = tuple[Card, ...]


def staging_for(game: Game, bet: str, prize: Prize) -> Staging | None:
    """For one seat. None says only that the search found nothing."""
    rules, random = game.side_bets[bet], Random(0)
    stakes, side = [rules.step * game.step(MAIN)], side_bet(game, bet, rules.step)
    free = most_free_stakes(game) if prize.line.when.asks("free_stakes") else None
    for case in islice(cycle(prize.line.when.cases), _TRIES):
        with suppress(Refusal):
            if free and _least_free_stakes(case):
                staging = _with_free_stakes(free, random)
            else:
                staging = _deal(game, rules.looks_at, case, random)
            if _may_hold(rules, case, staging):
                round, _ = staging.play(game, stakes, side)
                if won_by(round.net, bet) == prize.odds.profit * rules.step:
                    return staging
    return None


def prizes_in_reach(game: Game, bet: str) -> list[Prize]:
    """Without those that need more free stakes than any play can get."""
    prizes = game.side_bets[bet].prizes
    if not any(prize.line.when.asks("free_stakes") for prize in prizes):
        return prizes
    most = most_free_stakes(game).most
    return [each for each in prizes if min(map(_least_free_stakes, each.line.when.cases)) <= most]


def side_bet(game: Game, bet: str, stake_minor: int) -> Bet:
    return Bet(bet, stake_minor, 1 if game.side_bets[bet].per == "seat" else None)


def won_by(net: Mapping[str, int], bet: str) -> int:
    """A main bet's insurance counts with it."""
    return sum(won for key, won in net.items() if key.rpartition("/")[2] in (bet, INSURANCE))


def _least_free_stakes(case: Case) -> int:
    return max(tests.free_stakes.min if tests.free_stakes else 0 for tests in case)


def _may_hold(rules: SideBet, case: Case, staging: Staging) -> bool:
    """Far quicker than the engine, which has the last word."""
    (seat,), dealer = staging.seats, staging.dealer
    if Move.SPLIT in seat.moves:
        return True
    cards = cards_looked_at(rules.looks_at, seat.cards[:2], dealer)
    cards = seat.cards if rules.looks_at is Looks.SEAT_HAND else cards
    evidence = Evidence(cards, seat.cards[:2], dealer[0], is_two_card_21(dealer))
    given = (item for tests in case for item in tests.given.items())
    return all(test in PLAY_TESTS or passes(test, wanted, evidence) for test, wanted in given)


def _with_free_stakes(free: BestHands, random: Random) -> Staging:
    """As many as can be had; or, half the time, those of a seat that stops early."""
    stacker = Stacker(free, random.choice(best_cases(free)), random)
    cards, moves = stacker.seat()
    made = random.choice((len(moves), random.randrange(len(moves))))
    return stacker.staging._replace(seats=(Seat(cards, moves[:made]),))


def _deal(game: Game, looks_at: Looks, case: Case, random: Random) -> Staging:
    """A rare line is common among few kinds of card."""
    few = _few_cards([cards for tests in case for cards in _named(tests)], random)
    few = [card for card in few if card.rank not in game.removed_ranks] or list(game.deck)

    def draw(is_looked_at: bool) -> Card:
        return random.choice(
            few if random.random() < (0.95 if is_looked_at else 0.3) else game.deck
        )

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
    if looks_at is Looks.SEAT_HAND:
        longest = random.choice((2, 3, 4, 5, BLACKJACK))
        while len(seat) < longest and total(seat).points < BLACKJACK and random.random() < 0.9:
            seat += (draw(True),)
    return Staging(tuple(dealer), (Seat(seat, (Move.HIT,) * (len(seat) - 2)),))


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
