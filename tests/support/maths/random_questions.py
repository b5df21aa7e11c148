"""Random games on short decks, and random hands in them to ask advice on."""

from cutcard.rules.cards import RANKS
from cutcard.rules.multipliers import read_reveal
from tests.support.maths.naive_solver import stand_ins
from tests.support.maths.random_conditions import random_conditions
from tests.support.rounds.naive_conditions import best, is_natural
from tests.support.rounds.naive_rules import Hand, NaiveRules
from tests.support.rounds.random_rules import game_of, random_rules

_APPETITE = {"split": 6, "double": 3, "hit": 2, "stand": 2}


def all_ranks_but(ranks):
    return " ".join(rank for rank in RANKS if rank not in ranks)


def random_short_game(random, ranks, most_kinds, **fixed):
    """A game of only these ranks, and a reveal.

    The naive solver's work grows fast with the kinds of card that they tell apart, and with the
    long hands that aces make.
    """
    while True:
        rules = random_rules(random) | {"removed_ranks": all_ranks_but(ranks)}
        if random.random() < 0.7:
            rules |= random_conditions(random, ranks)
        if "A" in ranks:
            rules["charlie"] = random.choice([3, 4, 5])
        if game_of(rules | fixed):
            game, reveal = with_random_reveal(random, rules | fixed)
            if len(set(stand_ins(game, reveal).values())) <= most_kinds:
                return game, reveal


def with_random_reveal(random, rules):
    """The game and a reveal, which is empty where the rules refuse multipliers."""
    size, mix = random.choice([0, 0, 1, 2]), [2.5, 10]
    multipliers = {
        "mix": [{"times": times, "weight": 1} for times in mix],
        "rounds": {"only": {"cards": size, "weight": 1}},
    }
    if not (size and (game := game_of(rules, multipliers=multipliers))):
        return game_of(rules), ()
    shown = (f"{card}:{random.choice(mix)}" for card in random.sample(game.deck, size))
    return game, read_reveal(" ".join(shown))


def random_question(random, game):
    """The keywords of `advise` for a hand that was played at random, and that has not bust."""
    while True:
        shoe = random.sample(game.deck * game.decks, len(game.deck) * game.decks)
        showing = tuple(shoe.pop() for _ in range(1 + game.dealer_cards_face_up))
        rules, hand = NaiveRules(game, showing[0], {}), Hand((shoe.pop(), shoe.pop()))
        new_hand = False
        while True:
            moves = [
                move for move in rules.moves(hand, 4 if hand.partner else 1) if move in _APPETITE
            ]
            match random.choices(moves, [_APPETITE[move] for move in moves])[0]:
                case "stand":
                    break
                case "double":
                    hand = rules.doubled(hand)
                case "split":
                    new_hand = random.random() < 0.5
                    hand = rules.parted(hand)[new_hand]
            hand = hand._replace(cards=(*hand.cards, shoe.pop()))
        worth_asking = len(rules.moves(hand)) > 1 or random.random() < 0.2
        if worth_asking and best(hand.cards) <= 21 and not is_natural(showing):
            return {
                "hand": hand.cards,
                "dealer": showing,
                "split_from": hand.partner,
                "new_hand": new_hand,
                "doubles": hand.doubles,
                "played_on": rules.early and random.random() < 0.5,
            }
