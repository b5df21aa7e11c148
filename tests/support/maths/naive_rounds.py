"""Deals out every way that a round can go, as `NaiveSolver` plays it.

A result is a Counter of chances by (profit, stake).
"""

from collections import Counter

from cutcard import Bet, Refusal, deal, legal_actions, play
from cutcard.rules.cards import DECK
from tests.support.maths.naive_solver import POINTS, NaiveSolver, plus, shoe_of, stand_in

_STAKE = 1000


def mean(results, figure=lambda profit, stake: profit):
    return sum(chance * figure(*result) for result, chance in results.items())


def all_but(ranks, decks):
    """What must be gone from a shoe to leave only these ranks."""
    return [card for card in DECK * decks if card.rank not in ranks]


def dealt_out(solver, hands, most_hands=0):
    """Each of `hands` is its cards and its partner. They split again up to `most_hands`."""
    was_split, results = len(hands) > 1, Counter()
    table = Counter({((), tuple(hands)): 1.0})
    while table:
        earlier, table = table, Counter()
        for (done, waiting), chance in earlier.items():
            seen = plus([card for cards, _ in (*done, *waiting) for card in cards])
            if waiting:
                for after, p in _steps(solver, done, waiting, seen, most_hands):
                    table[after] += chance * p
                continue
            stake = sum(1 + (action == "double") for _, action in done)
            for end, p in solver.dealer(seen).items():
                profit = sum(solver.profit(*hand, was_split, end) for hand in done)
                results[round(profit, 9), stake] += chance * p
    return results


def _steps(solver, done, waiting, seen, most_hands):
    (hand, partner), later = waiting[0], waiting[1:]
    action = "hit" if len(hand) == 1 else solver.best(hand, partner)
    if action not in ("hit", "double"):
        yield (plus(done, (hand, action)), later), 1.0
        return
    has_room = len(hand) == 1 and len(done) + len(waiting) < most_hands
    for card, chance in solver.draws(seen):
        if action == "double":
            yield (plus(done, (plus(hand, card), action)), later), chance
        elif has_room and POINTS[card] == POINTS[hand[0]]:
            yield (done, (waiting[0], ((card,), hand[0]), *later)), chance
        else:
            yield (done, ((plus(hand, card), partner), *later)), chance


def whole_split(solver, first, second, most_hands):
    """The better of splitting once and of splitting again whenever there is room."""
    hands = [((first,), second), ((second,), first)]
    return max((dealt_out(solver, hands, most) for most in {2, most_hands}), key=mean)


def whole_round(game, reveal, gone):
    shoe, results = shoe_of(game, reveal, gone), Counter()
    for upcard, up_chance in _chances(shoe, []):
        solver = NaiveSolver(game, reveal, upcard, gone)
        for first, first_chance in _chances(shoe, [upcard]):
            for second, second_chance in _chances(shoe, [upcard, first]):
                chance = up_chance * first_chance * second_chance
                for result, p in _opening(solver, first, second).items():
                    results[result] += chance * p
    return results


def _opening(solver, first, second):
    played = dealt_out(solver, [(plus([first], second), None)])
    if first.points == second.points and solver.most_hands(first) > 1:
        played = max(played, whole_split(solver, first, second, solver.most_hands(first)), key=mean)
    holes = _chances(solver.shoe, [solver.upcard, first, second])
    peeked = sum(chance for card, chance in holes if card.points == solver.ruled_out)
    results = Counter({result: (1 - peeked) * chance for result, chance in played.items()})
    results[0 if {first.points, second.points} == {1, 10} else -1, 1] += peeked
    return results


def _chances(shoe, out):
    left = shoe - Counter(out)
    return [(card, copies / left.total()) for card, copies in left.items()]


def through_engine(game, reveal, gone, choose, opening=()):
    """Every round that starts with the cards `opening`, dealt and settled by the real engine.

    `choose` is given the round and names the action. Insurance is declined.
    """
    shoe, results = shoe_of(game, reveal, gone), Counter()
    stacks = [(tuple(stand_in(card, reveal) for card in opening), 1.0)]
    while stacks:
        cards, chance = stacks.pop()
        try:
            round = deal(game, [Bet("main", _STAKE, 1)], cards, reveal)
            while not round.finished:
                insuring = "decline" in legal_actions(round)
                round = play(round, "decline" if insuring else choose(round))
        except Refusal as refusal:
            if refusal.code != "shoe-empty":
                raise
            stacks += [((*cards, card), chance * p) for card, p in _chances(shoe, cards)]
        else:
            results[(round.returned - round.staked) / _STAKE, round.staked / _STAKE] += chance
    return results
