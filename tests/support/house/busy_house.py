"""A house in which everything that can be booked has been."""

import random
from types import SimpleNamespace

from tests.support.clients.operator import Operator
from tests.support.clients.player import accepted, main
from tests.support.clients.site import Site


def play_at_random(player, round, chance):
    while not round["finished"]:
        action = chance.choice(round["legal"])
        offer = next((each for each in round["offers"] if each["bet"] == action), None)
        placed = {"seat": offer["seat"], "amount": 100} if offer else {}
        round = accepted(player.act(round, action, **placed))
    return round


def open_round(player, game="classic", bets=None, **fields):
    """With real shuffles, a blackjack can end a round at the deal."""
    while (round := accepted(player.start(game, bets, **fields)))["finished"]:
        pass
    return round


def fill(casino):
    admin, player, chance = Operator(casino), casino.guest(), random.Random(7)
    pair = {"seat": 1, "bet": "players-pair", "amount": 100}
    grant = admin.grant(player.id, count=50, value=200, games=["classic", "quantum"])
    chip = main(200) | {"golden_chip": grant}
    tables = [
        ("quantum", [main(), pair, main(seat=4)]),
        ("bust-bonus", [main(), main(seat=2)]),
        ("classic", [chip, main(seat=3)]),
    ]
    played = [
        play_at_random(player, accepted(player.start(game, bets, client_seed="lucky ♠")), chance)
        for game, bets in tables * 2
    ]
    void = open_round(player, "classic", [chip, main(seat=2)])
    accepted(admin.post(f"rounds/{void['id']}/void", reason="A fault"))
    accepted(admin.post(f"golden-chips/{grant}/revoke"))
    admin.grant(player.id)
    for amount in (500, -300):
        adjustment = {"currency": "FUN", "amount": amount, "reason": "Goodwill"}
        accepted(admin.post(f"players/{player.id}/adjustments", **adjustment))
    accepted(player.deposit(1000))
    admin.release("classic", "EUR")
    in_euros = player.play(currency="EUR")
    accepted(admin.post("preview/rounds", game="classic", bets=[main()]))
    return SimpleNamespace(
        admin=admin,
        player=player,
        played=played,
        void=void,
        in_euros=in_euros,
        open=open_round(player, "break-the-house"),
    )


def add_sites(casino, admin):
    """A site's player wins or loses in cash and with a chip, is refunded, and leaves one open."""
    site, _ = Site(casino), Site(casino, "Other")
    site.transfer(10_000)
    ann = site.seat()
    ann.play(bets=[main(), main(200, seat=2) | {"golden_chip": admin.grant(ann.id, value=200)}])
    accepted(admin.post(f"rounds/{open_round(ann)['id']}/void", reason="A fault"))
    accepted(admin.post(f"players/{ann.id}/adjustments", currency="FUN", amount=-40, reason="R"))
    site.transfer(-700)
    site.feed()  # Which numbers the entries so far.
    open_round(ann, "quantum")
    return ann
