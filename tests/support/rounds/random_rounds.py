"""Random legal rounds under random rules."""

from functools import cache
from random import Random
from typing import NamedTuple

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from cutcard import Bet, Round, deal, legal_actions, play
from cutcard.engine.actions import Action
from cutcard.engine.legality import offers
from tests.support.rounds.random_rules import BETS_ON_PLAY, TABLE_RULES, game_of, random_rules
from tests.support.rounds.rule_data import document, shipped_side_bets

seeded = settings(
    max_examples=120,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)

# A fair shoe seldom deals a resplit or a Charlie, so most shoes favour a few ranks.
FAVOURED_RANKS = ["", "A", "AK", "A23", "8", "TJQK", "56T", "AA8T", "6TK"]
# Likewise, a player who picks evenly seldom gets far into a hand.
APPETITE = {"split": 12, "hit": 4, "stand": 3, "double": 3, "play-on": 3}
MULTIPLIERS = document("quantum")["multipliers"]
_side_bets = cache(shipped_side_bets)


class Played(NamedTuple):
    rules: dict
    bets: list[Bet]
    reveal: str
    actions: list[Action]
    states: list[Round]  # After the deal, and after each action.


def random_round(random, rules=None):
    """Under the plain `TABLE_RULES`, unless it is given others."""
    rules = rules or {key: random.choice(values) for key, values in TABLE_RULES.items()}
    offered = _side_bets(rules["decks"]) | (BETS_ON_PLAY if "lines" in rules else {})
    side_bets = {id: bet for id, bet in offered.items() if random.random() < 0.5}
    multipliers = random.choice([None, MULTIPLIERS])
    game = game_of(rules, side_bets=side_bets, multipliers=multipliers)
    game = game or game_of(rules, side_bets=side_bets)
    bets, shoe = _bets(random, game), _shoe(random, game)
    if random.random() < 0.2:
        _give_dealer_blackjack(random, shoe, seats=sum(bet.bet == "main" for bet in bets))
    reveal = _reveal(random, shoe) if game.multipliers else ""
    actions, states = [], [deal(game, bets, shoe, reveal)]
    while not states[-1].finished:
        actions.append(_action(random, states[-1]))
        states.append(play(states[-1], actions[-1]))
    return Played(rules, bets, reveal, actions, states)


def random_variant_round(random):
    return random_round(random, random_rules(random))


def _bets(random, game):
    seats = random.sample(range(1, 6), random.randint(1, 5))
    bets = [Bet("main", game.step("main") * random.randint(1, 99), seat) for seat in seats]
    for id, bet in game.side_bets.items():
        spots = [] if bet.after_deal else seats if bet.per == "seat" else [None]
        bets += [Bet(id, random.randint(1, 99), spot) for spot in spots if random.random() < 0.4]
    return random.sample(bets, len(bets))


def _shoe(random, game):
    favoured = random.choice(FAVOURED_RANKS)
    cards = game.deck * max(game.decks, 2)  # One deck can run dry.
    return sorted(cards, key=lambda card: random.random() / (1 + 12 * favoured.count(card[0])))


def _give_dealer_blackjack(random, shoe, seats):
    for place, points in zip((seats, 2 * seats + 1), random.sample([1, 10], 2), strict=True):
        other = max(index for index, card in enumerate(shoe) if card.points == points)
        shoe[place], shoe[other] = shoe[other], shoe[place]


def _reveal(random, shoe):
    mix = [2.5, 3, 5, 10]
    size, values = random.choice([(0, mix), (3, mix), (5, mix), (5, [200]), (1, [1000])])
    soon = list(dict.fromkeys(shoe))[:12]  # So that multiplier cards land in hands.
    return " ".join(f"{card}:{random.choice(values)}" for card in random.sample(soon, size))


def _action(random, round):
    legal = legal_actions(round)
    (name,) = random.choices(legal, [APPETITE.get(name, 1) for name in legal])
    if open_seats := [offer for offer in offers(round) if offer.bet == name]:
        offer = random.choice(open_seats)
        return Action(name, offer.seat, random.randint(1, offer.max))
    return Action(name)


def random_rounds():
    rules = st.fixed_dictionaries({key: st.sampled_from(v) for key, v in TABLE_RULES.items()})
    return st.builds(random_round, st.integers(0, 2**32).map(Random), rules)


def random_variant_rounds():
    return st.integers(0, 2**32).map(Random).map(random_variant_round)
