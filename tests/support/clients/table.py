"""A shared table, as its players reach it through the HTTP API."""

import json

from cutcard.house.tables.shared.timekeeper import Timekeeper
from tests.support.clients.player import PASSES, accepted, main


class Table:
    """Methods that change something return the response; the others return its JSON."""

    def __init__(self, id):
        self.id = id

    @classmethod
    def opened(cls, player, game="classic", **terms):
        return cls(accepted(player.post("tables", {"game": game, **terms}))["id"])

    @classmethod
    def seating(cls, players, game="classic", **terms):
        """One to a seat, from seat 1."""
        table = cls.opened(players[0], game, **terms)
        for seat, player in enumerate(players, start=1):
            accepted(table.sit(player, seat))
        return table

    def seen_by(self, player):
        return accepted(player.get(f"tables/{self.id}"))

    def sit(self, player, seat, key=None, **fields):
        return player.post(f"tables/{self.id}/seats", {"seat": seat, **fields}, key)

    def bet(self, player, *bets, key=None, **fields):
        return player.post(f"tables/{self.id}/bets", {"bets": list(bets), **fields}, key)

    def leave(self, player, key=None, **fields):
        return player.post(f"tables/{self.id}/leave", fields, key)

    def round_of(self, player):
        return player.fetch({"id": self.seen_by(player)["round"]})

    def act(self, player, action, **fields):
        return player.act(self.round_of(player), action, **fields)

    def bet_all(self, players, amount=100, **fields):
        """Each on the seat that `seating` gave them."""
        for seat, player in enumerate(players, start=1):
            accepted(self.bet(player, main(amount, seat), **fields))

    def finish(self, players):
        """Stakes nothing more and draws no card."""
        while not (rounds := [self.round_of(player) for player in players])[0]["finished"]:
            player, round, action = next(
                (player, round, name)
                for player, round in zip(players, rounds, strict=True)
                for name in PASSES
                if name in round["legal"]
            )
            accepted(player.act(round, action))
        return rounds

    def stream(self, http, last_id=None):
        """Needs a real socket."""
        headers = {} if last_id is None else {"Last-Event-ID": str(last_id)}
        return http.stream("GET", f"/api/v1/tables/{self.id}/events", headers=headers)


def events_of(stream):
    """The id and the data of each."""
    fields, comments = {}, 0
    for line in stream.iter_lines():
        comments = 0 if line.startswith("data") else comments + line.startswith(":")
        assert comments < 5, "no event in a minute"  # They keep the line from timing out.
        name, _, value = line.partition(": ")
        fields[name] = value
        if not line and "data" in fields:
            yield int(fields["id"]), json.loads(fields.pop("data"))


def wind_on(house, seconds):
    """The tables' clock."""
    with house.database.writing() as db:
        db.exec_driver_sql(f"UPDATE house_clock SET ticked_ms = ticked_ms + {int(seconds * 1000)}")


def let_pass(house, seconds):
    """And then has the house do what is due."""
    wind_on(house, seconds)
    Timekeeper(house).tick()
