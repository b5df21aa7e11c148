import json
from collections import Counter
from hashlib import sha256

import pytest

from cutcard.fairness.seeds import Seeds
from cutcard.fairness.shuffle import cards_for_round, reveal_for_round
from cutcard.rules.cards import DECK
from cutcard.rules.files.rule_file import load_game
from tests.support.clients.player import accepted, main, refused

FIVE_SEATS = [main(seat=seat) for seat in range(1, 6)]


def cards_drawn(round):
    """In the order that they left the shoe."""
    return [
        round["dealer"]["cards"][1] if event["type"] == "hole-card-dealt" else event["card"]
        for event in round["events"]
        if event["type"].endswith("card-dealt")
    ]


def revealed_seeds(round):
    shoe = round["shoe"]
    server_seed = bytes.fromhex(shoe["server_seed"])
    assert sha256(server_seed).hexdigest() == shoe["commitment"]
    return Seeds(server_seed, shoe["client_seed"])


def test_quantum_deals_every_round_from_the_shoe_promised_before_it(fair_casino):
    player, game = fair_casino.guest(), load_game("quantum")
    promised = [player.me()["next_commitment"]]
    for client_seed in ("one", "zwei ♠", ""):
        round = player.play("quantum", FIVE_SEATS, client_seed=client_seed)
        assert round["shoe"]["commitment"] == promised[-1]
        seeds, drawn = revealed_seeds(round), cards_drawn(round)
        assert seeds.client == client_seed
        assert drawn == list(cards_for_round(game, seeds, 0)[: len(drawn)])
        reveal = [{"card": m.card, "times": str(m.times)} for m in reveal_for_round(game, seeds, 0)]
        assert round["reveal"] == reveal
        promised.append(round["next_commitment"])
    assert len(set(promised)) == 4


def test_a_shoe_lasts_to_its_cut_card_across_restarts(fair_casino):
    player, game = fair_casino.guest(), load_game("break-the-house-2d")
    promised, drawn, rounds = player.me()["next_commitment"], [], []
    while len(drawn) < 63:  # 0.6 of two decks.
        dealt = accepted(player.start(game.id, FIVE_SEATS, client_seed=f"seed {len(rounds)}"))
        fair_casino.restart()
        assert player.fetch(dealt) == dealt
        round = player.finish(dealt)
        drawn += cards_drawn(round)
        assert round["shoe"] | {"server_seed": None} == {
            "commitment": promised,
            "client_seed": "seed 0",
            "server_seed": None,
            "rounds_before": len(rounds),
            "size": 104,
            "cut_card": 63,
            "cards_dealt": len(drawn),
        }
        rounds.append(round)
    assert not any(round["shoe"]["server_seed"] for round in rounds[:-1])
    seeds = revealed_seeds(rounds[-1])
    assert drawn == list(cards_for_round(game, seeds, 0)[: len(drawn)])
    assert revealed_seeds(player.fetch(rounds[0])) == seeds

    fresh = player.play(game.id, client_seed="fresh")["shoe"]
    assert fresh["commitment"] == rounds[-1]["next_commitment"] != promised
    assert (fresh["client_seed"], fresh["rounds_before"]) == ("fresh", 0)


def test_a_shoe_that_runs_dry_goes_on_with_its_discards(fair_casino):
    fair_casino.restart(deep="decks = 1\npenetration = 1.0")
    player, drawn = fair_casino.guest(), []
    while len(drawn) < 52:
        discards = list(drawn)
        round = player.play("deep", FIVE_SEATS)
        drawn += cards_drawn(round)
    assert sorted(drawn[:52]) == sorted(DECK)
    assert drawn[52:]
    assert Counter(drawn[52:]) <= Counter(discards)
    assert round["shoe"]["server_seed"]


def test_each_player_and_table_has_a_shoe_of_its_own(fair_casino):
    guests = fair_casino.guest(), fair_casino.guest()
    rounds = [player.play(game) for player in guests for game in ("classic", "bust-bonus")]
    assert len({round["shoe"]["commitment"] for round in rounds}) == 4


def test_no_reply_holds_a_seed_still_in_use(fair_casino):
    player, replies = fair_casino.guest(), []
    fair_casino.http.event_hooks["response"].append(lambda reply: replies.append(reply.read()))
    player.play("quantum")
    player.fetch(player.play("classic"))
    assert not accepted(player.start("quantum", FIVE_SEATS))["finished"]
    refused(player.start("quantum"), 409)
    player.me()
    said = b"".join(replies).decode()
    seeds = fair_casino.query(
        "SELECT server_seed, retired_at IS NOT NULL FROM shoes "
        "UNION ALL SELECT next_server_seed, false FROM players ORDER BY 2 DESC"
    )
    assert [seed.hex() in said for seed, _ in seeds] == [True, False, False, False]
    assert [retired for _, retired in seeds] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("game", "seen", "hidden", "actions"),
    [
        ("classic", "9s 6d 7h", ("Kc 2d", "4c As"), []),
        ("classic", "9s Ad 7h", ("Kc 2d", "4c As"), []),
        ("classic", "9s Td 7h", ("Kc 2d", "4c As"), []),
        ("quantum", "9s Ad 7h", ("Kc 2d", "Ad As"), ["insure"]),
        ("bust-bonus", "9s 6d 7h", ("Kc Kd", "5c Ts"), ["stand"]),
    ],
)
def test_rounds_that_differ_only_in_hidden_cards_look_alike(casino, game, seen, hidden, actions):
    bets = [main()] + [{"bet": "dealers-pair", "amount": 100}] * (game == "quantum")

    def everything_shown(rest):
        player = casino.guest()
        shown = [casino.deal(player, f"{seen} {rest}", game, bets)]
        for action in actions:
            shown.append(accepted(player.act(shown[-1], action)))
        round = player.fetch(shown[-1])
        text = json.dumps([*shown, round, player.me()])
        for random_part in (round["id"], round["next_commitment"], round["shoe"]["commitment"]):
            text = text.replace(random_part, "")
        return text

    assert everything_shown(hidden[0]) == everything_shown(hidden[1])
