"""Random conditions and lines from the whole language, about a deck of a few ranks."""

from tests.support.rounds.naive_rules import MOVES_WHEN

_PAYS = ("2:1", "3:2", "1:2", "1:1", "5:1", "push", "lose", "blackjack")


def random_conditions(random, ranks):
    """Some keys of a rule file. They may be refused."""
    rules = {
        f"{move}_when": _condition(random, _of_a_hand(random, ranks))
        for move in MOVES_WHEN
        if random.random() < 0.25
    }
    return rules | {"lines": [_line(random, ranks, n) for n in range(random.randint(1, 3))]}


def _line(random, ranks, place):
    line = {"name": f"Line {place}", "pays": random.choice(_PAYS)}
    line |= {"at_once": random.random() < 0.3, "against_blackjack": random.random() < 0.4}
    tests = _of_a_hand(random, ranks)
    if not line["at_once"]:
        tests += _of_the_dealer(random, ranks)
    return line | {"when": _condition(random, tests)}


def _condition(random, tests):
    def some(least):
        chosen = random.sample(tests, random.randint(least, 2))
        return {test: wanted for each in chosen for test, wanted in each.items()}

    return some(1) if random.random() < 0.75 else some(0) | {"any_of": [some(1), some(1)]}


def _of_a_hand(random, ranks):
    def rank():
        return random.choice(ranks)

    by_value = [
        {"total": _span(random, 12, 21)},
        {"hard_total": _span(random, 7, 20)},
        {"count": _span(random, 2, 4)},
        {"upcard": rank().translate(str.maketrans(dict.fromkeys("TJQK", "ten-value")))},
        {"cards": " ".join(rank() for _ in range(random.randint(2, 3)))},
        {"includes": rank()},
        {"how_many": {rank(): _span(random, 0, 2)}},
        *_yes_or_no(random, "soft blackjack doubled split split_aces same_value"),
    ]
    by_card = [
        {"suit": "spades"},
        {"colour": "red"},
        {"includes": f"{rank()}h"},
        {"pairs": random.randint(0, 1)},
        {"of_a_kind": _span(random, 1, 3)},
        *_yes_or_no(random, "same_rank straight same_colour"),
    ]
    short = random.choice([{}, {"count": 2}, {"count": {"max": 3}}])
    return by_value + [each | short for each in random.sample(by_card, 3)]


def _of_the_dealer(random, ranks):
    hands = [
        {"total": _span(random, 17, 24)},
        {"count": _span(random, 2, 4)},
        {"includes": ranks[0]},
        *_yes_or_no(random, "bust soft blackjack same_value"),
    ]
    return [
        *({"dealer": each} for each in random.sample(hands, 3)),
        *({"result": result} for result in ("win", "tie", "lose")),
        *_yes_or_no(random, "dealer_blackjack multiplied"),
    ]


def _yes_or_no(random, tests):
    return [{test: random.random() < 0.5} for test in tests.split()]


def _span(random, least, most):
    end = random.randint(least, most)
    return random.choice([end, {"min": end}, {"max": end}])
