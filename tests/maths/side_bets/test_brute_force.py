"""Random bets, against dealing every real card in turn.

Each bet uses only a few tests, so that the analyser merges the cards that those cannot tell apart.
To keep the brute force short, a bet names a few up-cards and wants a short dealer's hand.
"""

import random
from collections import Counter
from itertools import product

import pytest

from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.rules.cards import DECK, Card
from cutcard.rules.conditions import Condition, Evidence
from cutcard.rules.game import Game
from cutcard.rules.side_bets import Looks
from tests.support.rounds.naive_conditions import best, hard, value

TESTS = [test for test in Condition.model_fields if test not in ("free_stakes", "main_bet")]
TESTS_A_BET = 6
# The first is slow, and `test_played` has the bets that depend on the play.
LOOKS = [looks for looks in Looks if looks not in (Looks.SEAT_AND_DEALER, Looks.SEAT_HAND)]
MATCH_TESTS = {"upcard_rank_matches", "upcard_exact_matches", "seat"}
UPCARDS = ["As Ad", "Qh Kh", "Ah Ts", "Kc 2c", "7d 7h", "Jd 6s"]


def random_test(rng, test, cards, upcard, looks_at):
    """Those that name cards or totals are written to pass for these."""

    def pattern(card):
        colour = "red" if card.is_red else "black"
        return rng.choice([card, card.rank, card.rank, f"{colour}-{card.rank}/2-4"])

    def span(number):
        return rng.choice([number, {"min": number}, {"max": number}])

    if test == "last" and looks_at is not Looks.DEALER_HAND:
        return None
    if test == "blackjack" and looks_at.card_count not in (2, None):
        return False
    places = rng.sample(range(len(cards)), min(rng.randint(1, 2), len(cards)))
    return {
        "cards": [pattern(card) for card in cards],
        "includes": [pattern(cards[place]) for place in places],
        "nth": {n + 1: [pattern(cards[n]), pattern(rng.choice(DECK))] for n in places},
        "last": [pattern(cards[-1]), "face"],
        "how_many": {pattern(cards[0]): span(1)},
        "suit": rng.choice(["spades", "hearts"]),
        "colour": rng.choice(["red", "black"]),
        "pairs": span(rng.randint(0, 1)),
        "of_a_kind": span(rng.randint(1, 2)),
        "seat": {"how_many": {"A": span(1)}},
        "any_of": [{"same_suit": True}, {"total": best(cards)}, {"nth": {1: pattern(cards[0])}}],
        "count": len(cards),
        "total": span(best(cards)),
        "hard_total": span(hard(cards)),
        "upcard": upcard,
        "upcard_rank_matches": span(rng.randint(0, 2)),
        "upcard_exact_matches": span(rng.randint(0, 1)),
    }.get(test, rng.random() < 0.6)


def random_cards(rng, game, looks_at, upcard, most_cards):
    if looks_at.at_seat:
        return (*rng.sample(game.deck, 2), upcard, rng.choice(game.deck))[: looks_at.card_count]
    if looks_at is Looks.UPCARD:
        return (upcard,)
    cards = (upcard, rng.choice(game.deck))
    while looks_at is Looks.DEALER_HAND and draws(game, cards):
        cards += (rng.choice(game.deck),)
    if len(cards) > most_cards:
        return random_cards(rng, game, looks_at, upcard, most_cards)
    return cards


def random_game(rng, looks_at, tests, upcards, most_cards, rules):
    table = {
        "id": "test",
        "name": "Test",
        "decks": rng.choice([1, 1, 2, 8]),
        "dealer_hits_soft_17": rng.random() < 0.5,
        "peek": rng.choice(["never", "ace", "ace-and-ten"]),
    } | rules
    upcards = [card for card in Game(**table).deck if card in upcards or card.rank in upcards]
    lines = []
    for index, test in enumerate(tests * 2):
        upcard = rng.choice(upcards)
        cards = random_cards(rng, Game(**table), looks_at, upcard, most_cards)
        when = {"upcard": upcards, "count": {"max": looks_at.card_count or most_cards}}
        when |= {t: random_test(rng, t, cards, upcard, looks_at) for t in (test, rng.choice(tests))}
        lines.append({"name": str(index), "pays": rng.randint(0, 5), "when": when})
    bet = {"name": "Random", "looks_at": looks_at, "lines": lines}
    if not (looks_at.at_seat or looks_at.is_face_up) and rng.random() < 0.5:
        bet["after_deal"] = {}
    if rules.get("dealer_cards_face_up"):
        bet["after_deal"] = {}
    return Game(**table, side_bets={"bet": bet}), upcards


def draws(game, cards):
    return best(cards) < 17 or (game.dealer_hits_soft_17 and (best(cards), hard(cards)) == (17, 7))


def next_cards(game, dealt):
    """Each card that can come next, with its chance."""
    deck = [card for card in DECK if card.rank not in game.removed_ranks]
    left = len(deck) * game.decks - len(dealt)
    return [(card, n / left) for card in deck if (n := game.decks - dealt.count(card))]


def seat_deals(game, looks_at, upcard):
    for first, first_chance in next_cards(game, (upcard,)):
        for second, second_chance in next_cards(game, (upcard, first)):
            seat, chance = (first, second), first_chance * second_chance
            holes = next_cards(game, (upcard, *seat))
            if looks_at is Looks.SEAT_AND_DEALER:
                for hole, p in holes:
                    has = best((upcard, hole)) == 21
                    yield Evidence((*seat, upcard, hole), seat, upcard, has), chance * p
                continue
            blackjack = sum(p for hole, p in holes if {value(hole), value(upcard)} == {1, 10})
            cards = (*seat, upcard)[: looks_at.card_count]
            yield Evidence(cards, seat, upcard, False), chance * (1 - blackjack)
            if blackjack:
                yield Evidence(cards, seat, upcard, True), chance * blackjack


def dealer_hands(game, looks_at, cards, most_cards):
    if len(cards) > 1 and not (looks_at is Looks.DEALER_HAND and draws(game, cards)):
        yield cards, 1
    elif len(cards) < most_cards:
        for card, chance in next_cards(game, cards):
            for hand, rest in dealer_hands(game, looks_at, (*cards, card), most_cards):
                yield hand, chance * rest


def seats_beside(game, dealer):
    """The seat's cards matter only as copies of the up-card, others of its rank, aces or none."""
    upcard, left = dealer[0], Counter()
    for card, _ in next_cards(game, dealer):
        other = "As" if card.is_ace else "3s" if upcard.rank == "4" else "4s"
        like = card if card.rank == upcard.rank else Card(other)
        left[like] += game.decks - dealer.count(card)
    pairs = left.total() * (left.total() - 1)
    return [((a, b), left[a] * (left[b] - (a == b)) / pairs) for a, b in product(left, repeat=2)]


def dealer_deals(game, looks_at, upcard, most_cards, asks_matches):
    for cards, chance in dealer_hands(game, looks_at, (upcard,), most_cards):
        blackjack = best(cards[:2]) == 21
        if not is_shut(game, cards):
            for seat, share in seats_beside(game, cards) if asks_matches else [((), 1)]:
                seen = cards[: looks_at.card_count]
                yield Evidence(seen, seat, upcard, blackjack), chance * share


def is_shut(game, dealer):
    peeks_under = {"never": "", "ace": "A", "ace-and-ten": "ATJQK"}[game.peek]
    found = (dealer[0].rank in peeks_under or game.dealer_cards_face_up) and best(dealer[:2]) == 21
    return found and game.side_bets["bet"].after_deal is not None


def brute_force(game, upcards, most_cards, asks_matches, shows=lambda dealer: True):
    """Given that the dealer's first two cards pass `shows`."""
    bet = game.side_bets["bet"]
    open_ = sum(
        chance
        for upcard in game.deck
        for hole_card, chance in next_cards(game, (upcard,))
        if not is_shut(game, (upcard, hole_card)) and shows((upcard, hole_card))
    )
    best_first = sorted(bet.lines, key=lambda line: -line.odds("1").profit)
    paid = {line.name: 0 for line in bet.lines}
    for upcard in upcards:
        if bet.looks_at.at_seat:
            deals = seat_deals(game, bet.looks_at, upcard)
        else:
            deals = dealer_deals(game, bet.looks_at, upcard, most_cards, asks_matches)
        for evidence, chance in deals:
            if not shows(evidence.cards[:2]):
                continue
            if line := next((line for line in best_first if line.when.holds(evidence)), None):
                paid[line.name] += chance / open_
    return paid


def check(rng, looks_at, tests, upcards, most_cards, **rules):
    game, upcards = random_game(rng, looks_at, tests, upcards, most_cards, rules)
    expected = brute_force(game, upcards, most_cards, bool(MATCH_TESTS.intersection(tests)))
    found = {line.name: line.probability for line in analyse_side_bet(game, "bet").returns.lines}
    assert any(expected.values())
    assert found == pytest.approx(expected, rel=1e-9, abs=1e-18)


@pytest.mark.parametrize("start", range(0, len(TESTS), TESTS_A_BET))
@pytest.mark.parametrize("looks_at", LOOKS)
def test_every_test_on_every_kind_of_bet(looks_at, start):
    tests = random.Random(looks_at.value).sample(TESTS, len(TESTS))[start : start + TESTS_A_BET]
    rng = random.Random(f"{looks_at} {start}")
    check(rng, looks_at, tests, rng.choice(UPCARDS).split(), most_cards=3)


@pytest.mark.parametrize("run", range(5))
def test_the_dealers_first_two_cards_under_every_up_card(run):
    rng = random.Random(run)
    check(rng, Looks.DEALER_FIRST_TWO, rng.sample(TESTS, 3), DECK, most_cards=2)


@pytest.mark.parametrize("looks_at", LOOKS)
def test_matches_and_suits_when_the_up_card_may_be_any_of_its_rank(looks_at):
    tests = ["upcard_rank_matches", "same_suit", "same_colour"]
    check(random.Random(looks_at.value), looks_at, tests, ["A"], most_cards=3)


@pytest.mark.parametrize("tests", [["nth", "same_suit"], ["includes", "same_colour"]], ids=str)
def test_dealer_hands_of_four_cards_merge_whatever_their_order(tests):
    check(random.Random(1), Looks.DEALER_HAND, tests, ["9h"], most_cards=4)


@pytest.mark.parametrize("removed", ["2 3 5 7 8 9 T Q", "A 2 3 5 7 8 9 Q", "2 3 5 7 T J Q K"])
@pytest.mark.parametrize("looks_at", LOOKS)
def test_a_short_deck_even_without_aces_or_tens(looks_at, removed):
    rng = random.Random(f"{looks_at} {removed}")
    tests = [*rng.sample(TESTS, 2), "dealer_blackjack", "total"]
    check(rng, looks_at, tests, ["Ah", "Kh", "6s"], 3, removed_ranks=removed, decks=2)


def test_four_cards_of_a_short_deck():
    tests = ["nth", "seat", "dealer_blackjack", "straight", "upcard_rank_matches"]
    rules = {"removed_ranks": "2 3 4 5 6 7 8 T", "decks": 2}
    check(random.Random(0), Looks.SEAT_AND_DEALER, tests, ["Ah"], most_cards=4, **rules)


@pytest.mark.parametrize("tests", [["nth", "same_suit"], ["last", "seat"], ["total"]], ids=str)
def test_a_bet_placed_with_both_cards_face_up_is_priced_for_each_dealer_hand(tests):
    rules = {
        "dealer_cards_face_up": True,
        "peek": "never",
        "removed_ranks": "2 3 4 8 9 T J Q",
        "decks": 2,
    }
    game, upcards = random_game(random.Random(2), Looks.DEALER_HAND, tests, ["A", "6"], 3, rules)
    odds = analyse_side_bet(game, "bet")
    assert sum(odds.upcard_chances.values()) == pytest.approx(1)
    assert "soft 21" not in odds.by_upcard
    assert odds.returns.hit_rate
    for name, totals in {"hard 16": (16, 16), "soft 16": (16, 6), "soft 18": (18, 8)}.items():
        shows = lambda cards, totals=totals: (best(cards), hard(cards)) == totals  # noqa: E731
        found = {line.name: line.probability for line in odds.by_upcard[name].lines}
        assert found == pytest.approx(brute_force(game, upcards, 3, "seat" in tests, shows))


@pytest.mark.slow
def test_four_cards_keep_the_seats_apart_from_the_dealers():
    tests = ["nth", "seat", "dealer_blackjack", "same_colour", "upcard_rank_matches"]
    check(random.Random(0), Looks.SEAT_AND_DEALER, tests, ["Ah"], most_cards=4)
