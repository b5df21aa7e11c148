"""What the table is told, and when, under the rules of the variants."""

import pytest

from cutcard import Bet, deal, legal_actions, play, player_view
from cutcard.rules.files.rule_file import RuleFile
from tests.support.rounds.random_rules import BETS_ON_PLAY
from tests.support.rounds.scripted import event_types, net, played, refused

NO_PEEK = {"peek": "never"}
ORIGINAL = NO_PEEK | {"blackjack_takes": "original"}


def results(round):
    return [(each.reason, each.why, each.line, each.returned) for each in round.settlements]


def test_early_surrender_is_asked_and_paid_before_insurance_and_the_peek():
    round = played("Ts 9s As 6d 9d Kh", seats=(1, 2), surrender="early")
    view = player_view(round)
    assert (view.phase, view.legal) == ("surrender", ("surrender", "play-on"))
    assert [hand.in_play for hand in view.hands] == [True, False]
    round = play(round, "surrender")
    assert round.net == {"1/main": -500}
    told = "surrender-offered hand-ended settled surrender-offered insurance-offered"
    assert event_types(play(round, "play-on"))[-5:] == told.split()


@pytest.mark.parametrize(
    ("actions", "hole", "won"),
    [
        ("stand,surrender", "Ah", -1000),
        ("surrender,stand", "Ah", -500),
        ("stand,surrender", "7h", 500),
    ],
)
def test_a_split_hands_early_surrender_adds_nothing_to_the_original_bet(actions, hole, won):
    rules = ORIGINAL | {"surrender": "early", "surrender_when": {}}
    round = played(f"8s Td 8h {hole} Ks Kh", f"split,{actions}", **rules)
    assert round.net == {"1/main": won}


def test_a_hand_that_may_not_surrender_is_not_asked():
    when = {"count": 2, "total": 16}
    round = played("Ts 9s Kd 5d 7d 9h", seats=(1, 2), surrender="early", surrender_when=when)
    assert round.events[-1].seat == 2


@pytest.mark.parametrize(("answer", "won"), [("surrender", -500), ("play-on", 1000)])
def test_a_hand_that_can_only_stand_is_still_offered_early_surrender(answer, won):
    rules = {"surrender": "early", "double_on": "9-11", "hit_when": {"total": {"max": 16}}}
    assert net("Ts Kd 9d 8h", answer, **rules) == {"1/main": won}


def test_each_free_stake_is_an_event_and_is_never_staked():
    round = played("2s 9d 3h Tc 2d 4c", "double,double", max_doubles=3, free_double_when={})
    view = player_view(round)
    assert [event.amount for event in round.events if event.type == "free-staked"] == [1000] * 3
    assert (view.staked, view.hands[0].stake, view.hands[0].free_stakes) == (1000, 1000, 3)
    assert (view.legal, view.free) == (("stand", "double"), ("double",))


def test_both_cards_are_dealt_face_up_and_there_is_no_hole_card():
    round = played("Ts As 9d 6h", game="double-exposure")
    assert player_view(round).dealer.cards == ("As", "6h")
    assert refused(round, "insure").code == "no-insurance"
    assert not [told for told in event_types(play(round, "stand")) if "hole" in told]


def test_insurance_pays_the_tables_odds():
    assert net("Ts As 9d Kh", "insure", insurance_pays="5:2")["1/insurance"] == 1250


@pytest.mark.parametrize(
    ("shoe", "actions", "game", "result"),
    [
        ("2s 9d 3h Kc 4d 5d 7d", "hit,hit,hit", "spanish-21", "Five-card 21, 3 to 2"),
        ("Ts 6d 9h Kc 6s", "stand", "free-bet", "Dealer 22, push"),
        ("Ts 9d 9h Kc", "stand", "double-exposure", "Ties lose"),
    ],
)
def test_a_written_line_gives_its_name_and_odds(shoe, actions, game, result):
    [(reason, why, line, _)] = results(played(shoe, actions, game))
    assert (reason, why, line) == ("line", result, result.partition(",")[0])


def test_a_multiplier_takes_the_place_of_a_lines_odds():
    lines = [{"name": "Twenty", "pays": "2:1", "when": {"total": 20}, "at_once": True}]
    round = played("Ts 9d Kh 8c", game="quantum", reveal="Ts:5 2h:3 3h:3", lines=lines)
    assert results(round) == [("line", "Twenty, ×5", "Twenty", 5000)]


def test_a_rescue_and_a_returned_bet_say_why():
    rescued = played("5s Kd 6d 4h 2c", "double,rescue", "spanish-21")
    assert results(rescued) == [("rescue", "Rescued", None, 1000)]
    returned = played("8s Kd 8d Ah Tc Td", "split,stand,stand", **ORIGINAL)
    assert results(returned)[1] == (
        "bet-returned",
        "Dealer has blackjack; bet returned",
        None,
        1000,
    )


@pytest.mark.parametrize(
    ("cards", "action", "game", "rules", "settled"),
    [
        ("Ts 6d Qd", "hit", "classic", ORIGINAL, -1000),
        ("Ts 6d Qd", "double", "classic", ORIGINAL, None),
        ("Ts 6d Qd", "double", "classic", NO_PEEK, -2000),
        ("Ts 6d Qd", "surrender", "classic", NO_PEEK | {"surrender": "early"}, -500),
        ("Ts 6d Qd", "surrender", "classic", NO_PEEK | {"surrender": "late"}, None),
        ("Ks 6d 5d", "hit", "spanish-21", NO_PEEK, 1000),
        ("Ks 6d 2d", "hit", "classic", NO_PEEK | {"charlie": 3}, None),
    ],
)
def test_a_hand_is_settled_once_the_hole_card_cannot_change_it(cards, action, game, rules, settled):
    first, second, drawn = cards.split()
    round = played(f"{first} 9s Kh {second} 9d 8c {drawn}", action, game, seats=(1, 2), **rules)
    assert round.net.get("1/main") == settled


def on_play(shoe, actions, bet, game="classic", **options):
    side_bets = {bet: BETS_ON_PLAY[bet]}
    round = played(shoe, actions, game, bets=[Bet(bet, 100, 1)], side_bets=side_bets, **options)
    return round.net.get(f"1/{bet}")


def test_a_bet_on_the_seats_hand_sees_the_first_as_it_finished():
    assert on_play("As 9d Kh 8c", "", "last-hand") == 500
    assert on_play("As 9d Ah 8c Kd Qd", "split", "last-hand") == -100
    assert on_play("2s 9d 2h 8c 3d 4d 9s Td", "split,hit,hit,stand,stand", "last-hand") == 300
    assert on_play("Ts 9d 6h 8c Kd", "hit", "last-hand") == 0


def test_a_bet_on_the_main_bet_adds_up_the_seats_hands_and_waits_for_them():
    assert on_play("8s 9d 8h 8c Td 2d", "split,stand,stand", "hedge") == 200
    assert on_play("Ts 9s 9d 6h 9h 8c", "stand", "hedge", seats=(1, 2)) is None
    assert on_play("Ts 9s 9d 6h 9h 8c Kd", "hit", "hedge", seats=(1, 2)) == 100


def test_a_bet_on_free_stakes_is_paid_when_its_seat_is_done():
    shoe = "5s 9s 9d 6h 9h 8c 2d"
    assert on_play(shoe, "", "pot-of-gold", "free-bet", seats=(1, 2)) is None
    assert on_play(shoe, "double", "pot-of-gold", "free-bet", seats=(1, 2)) == 300


@pytest.mark.parametrize("id", ["rescue", "play-on"])
def test_a_bet_may_be_named_like_a_move_that_its_game_lacks(id):
    source = f"""surrender = "late"
    [side_bets.{id}]
    name = "Late"
    looks_at = "dealer-hand"
    after_deal = {{}}
    lines = [{{ name = "Bust", pays = "2:1", when = {{ bust = true }} }}]"""
    round = deal(RuleFile.parse(source, "old.toml").game, [Bet("main", 10, 1)], "Ts 6d 9h Kc Kd")
    assert legal_actions(round) == ["hit", "stand", "double", "surrender", id]
    assert play(play(round, f"{id} 1 10"), "stand").net == {"1/main": 10, f"1/{id}": 20}
