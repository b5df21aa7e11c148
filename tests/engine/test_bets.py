import pytest

from cutcard import Bet, Refusal, deal, load_game, play
from tests.support.rounds.rule_data import GAMES, SIDE_BET_LIBRARY, shipped_side_bets
from tests.support.rounds.scripted import net, played

MAIN = Bet("main", 1000, 1)


def refusal_of(bets, game="quantum", **rules):
    with pytest.raises(Refusal) as caught:
        deal(load_game(game, rules), bets, "Ts 9s Td 9d")
    return caught.value


@pytest.mark.parametrize(
    ("bets", "code"),
    [
        ([], "no-main-bet"),
        ([Bet("dealers-pair", 100)], "no-main-bet"),
        ([MAIN, MAIN], "bet-named-twice"),
        ([MAIN, Bet("dealers-pair", 100), Bet("dealers-pair", 200)], "bet-named-twice"),
        ([MAIN, Bet("dealers-pair", 100, 1)], "bet-has-no-seat"),
        ([MAIN, Bet("21+3", 100)], "bet-needs-seat"),
        ([MAIN, Bet("insurance", 500, 1)], "bet-too-early"),
        ([Bet("main", 1000)], "bet-needs-seat"),
        *(([Bet("main", 1000, seat)], "no-such-seat") for seat in (0, 6, True, "1", 1.0)),
        *(([Bet("main", amount, 1)], "bad-stake") for amount in (0, -2, 2.0, "2", True, 10**30)),
    ],
)
def test_a_bad_opening_bet_is_refused(bets, code):
    assert refusal_of(bets).code == code


@pytest.mark.parametrize(
    ("game", "rules", "step"),
    [
        ("classic", {"blackjack_pays": "1:1"}, 2),  # For insurance alone.
        ("classic", {"blackjack_pays": "6:5"}, 10),
        ("classic", {"blackjack_pays": "4:3"}, 6),
        ("quantum", {}, 2),
        ("quantum", {"multipliers.rounds.ultra.times": 1.25}, 4),
    ],
)
def test_a_stake_that_could_need_rounding_is_refused_with_the_step(game, rules, step):
    refusal = refusal_of([Bet("main", step + step // 2, 1)], game, **rules)
    assert f"a multiple of {step}," in str(refusal)
    assert deal(load_game(game, rules), [Bet("main", step, 1)], "Ts 9s Td 9d").staked == step


def test_a_side_bet_has_a_step_of_its_own():
    assert refusal_of([MAIN, Bet("royal-match", 101, 1)], SIDE_BET_LIBRARY).amounts == {"step": 2}
    assert played("9s 7h 9d Th", "", "quantum", bets=[Bet("players-pair", 1, 1)]).returned == 7


def test_insurance_is_half_of_each_seats_own_bet():
    round = deal(load_game("classic"), [MAIN, Bet("main", 30, 2)], "9s 9d As 7s 7d Kh")
    result = play(round, "insure-all").net
    assert (result["1/insurance"], result["2/insurance"]) == (1000, 30)


def test_a_seats_side_bets_look_at_its_own_first_two_cards():
    bets = [Bet(bet, 100, seat) for bet in ("players-pair", "21+3") for seat in (2, 5)]
    round = played("8s 5h 6h 8c 7h Th 2d", "split", "quantum", seats=(2, 5), bets=bets)
    assert round.net == {
        "2/players-pair": 1200,
        "2/21+3": -100,
        "5/players-pair": -100,
        "5/21+3": 4000,
    }


@pytest.mark.parametrize(("hole", "won"), [("Ad", 100_000), ("9d", 12_500)])
def test_a_line_that_asks_about_a_dealer_blackjack_waits_for_it_through_a_split(hole, won):
    table = {"bets": [Bet("lucky-ladies", 100, 1)], "peek": "never"}
    shoe = f"Qh Ks Qh {hole} 9c 9s"
    assert played(shoe, "split", SIDE_BET_LIBRARY, **table).net == {}
    assert net(shoe, "split,stand,stand", SIDE_BET_LIBRARY, **table)["1/lucky-ladies"] == won


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_side_bet_plays_on_every_game_at_once(game):
    decks = load_game(game).decks
    bets = [Bet(bet, 100, 1) for bet in ("players-pair", "21+3", "break-the-house")]
    bets.append(Bet("dealers-pair", 100))
    rules = {"side_bets": shipped_side_bets(decks)}
    assert net("8d 8s 8c 8h 8s", "bust-bonus 1 100,stand", game, bets=bets, **rules) == {
        "1/main": 0 if game == "quantum" else 1000,  # A three-card bust spares no side bet.
        "1/players-pair": 600,
        "1/21+3": 3000,
        "1/break-the-house": 2000 if decks == 2 else 3000,
        "1/bust-bonus": 2500,
        "dealers-pair": 600,
    }
