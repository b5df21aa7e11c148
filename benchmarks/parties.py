"""Parties who play at shared tables to a timetable, each player with a stream of their own."""

import asyncio
import random
import time
from collections.abc import Callable
from typing import Any, NamedTuple, Self

import orjson
from crowd import STAKE, Client, move, opening

GAMES = "bust-bonus", "break-the-house"
PLAYERS = 5
_KEPT_ALIVE_S = 4  # The server closes a connection that has been idle for 5 s.
_PATIENCE_S = 60


class Sighting(NamedTuple):
    """In seconds from the start."""

    due: float
    answered: float
    seen: float  # By the last of the other players.
    is_opening_bet: bool


class _Event(NamedTuple):
    version: int
    arrived: float
    data: bytes


class _Player:
    def __init__(self, port: int, client: Client) -> None:
        self._port, self._client, self._used_at = port, client, time.perf_counter()
        self.events = asyncio.Queue[_Event]()

    @classmethod
    async def guest(cls, port: int) -> Self:
        client = await Client.connect(port)
        client.token = (await client.ask("POST", "/guests"))["token"]
        return cls(port, client)

    async def post(self, path: str, body: object) -> Any:
        if time.perf_counter() - self._used_at > _KEPT_ALIVE_S:
            idle, self._client = self._client, await Client.connect(self._port)
            self._client.token = idle.token
            idle.close()
        self._used_at = time.perf_counter()
        return await self._client.ask("POST", path, body)

    async def watch(self, table: str) -> None:
        """The server sends each event as one chunk."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(
            f"GET /api/v1/tables/{table}/events HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            "Accept: text/event-stream\r\nAccept-Encoding: gzip\r\n\r\n".encode()
        )
        try:
            head = await reader.readuntil(b"\r\n\r\n")
            while head.startswith(b"HTTP/1.1 200") and (size := int(await reader.readline(), 16)):
                id, _, data = (await reader.readexactly(size + 2)).partition(b"\ndata: ")
                if data:
                    self.events.put_nowait(_Event(int(id[4:]), time.perf_counter(), data))
            raise RuntimeError(f"a stream ended: {head[9:12].decode()}")
        finally:
            writer.close()
            self._client.close()


class _Party:
    """Player 1 has seat 1, and so on. They know only what their streams have told them."""

    def __init__(self, game: Any, players: list[_Player], id: str, chance: random.Random) -> None:
        self._game, self.players, self.id, self._chance = game, players, id, chance
        self._table: Any = None
        self._round: Any = None

    @classmethod
    async def seated(cls, port: int, game: Any, chance: random.Random) -> Self:
        players = [await _Player.guest(port) for _ in range(PLAYERS)]
        id = (await players[0].post("/tables", {"game": game["id"]}))["id"]
        for seat, player in enumerate(players, start=1):
            await player.post(f"/tables/{id}/seats", {"seat": seat})
        return cls(game, players, id, chance)

    async def play(self, start: float, first: float, last: float, gap_s: float) -> list[Sighting]:
        """The timetable does not wait for the server. Gaps are from half to 1.5 times `gap_s`."""
        sightings, due, timetable = [], first, random.Random(self._chance.random())
        while due < last:
            while (early := start + due - time.perf_counter()) > 0:
                await asyncio.sleep(max(early, 0.001))
            is_betting = self._table["phase"] == "betting"
            async with asyncio.timeout(_PATIENCE_S):
                actor, is_shown = await (self._bet() if is_betting else self._decide())
                answered, arrivals = time.perf_counter(), await self.hear()
                while not is_shown():
                    arrivals = await self.hear()
            del arrivals[actor - 1]
            sightings.append(Sighting(due, answered - start, max(arrivals) - start, is_betting))
            due += gap_s * timetable.uniform(0.5, 1.5)
        return sightings

    async def hear(self) -> list[float]:
        """Takes the next event from every stream, and returns when each had it."""
        events = [await player.events.get() for player in self.players]
        expected = self._table["version"] + 1 if self._table else events[0].version
        if any(each.version != expected for each in events):
            raise RuntimeError(f"a stream missed or repeated an event, at version {expected}")
        self._table = orjson.loads(events[0].data)
        self._round = self._table.get("play", self._round)
        return [each.arrived for each in events]

    async def _bet(self) -> tuple[int, Callable[[], bool]]:
        seat = self._chance.choice([p["player"] for p in self._table["players"] if not p["bets"]])
        body = opening(self._game, seat, self._chance)
        reply = await self.players[seat - 1].post(f"/tables/{self.id}/bets", body)
        return seat, lambda: self._table["version"] >= reply["version"]

    async def _decide(self) -> tuple[int, Callable[[], bool]]:
        """Now and then someone bets on a bust, whoever's turn it is."""
        round, chance = self._round, self._chance
        if round["offers"] and chance.random() < 0.2:
            offer = chance.choice(round["offers"])
            seat = offer["seat"]
            body = {"action": offer["bet"], "seat": seat, "amount": STAKE}
        else:
            turn = chance.choice(round["turns"])
            seat, body = turn["seat"], {"action": move(turn["moves"], round["hands"])}
        body["step"] = step = self._step_of(seat)
        await self.players[seat - 1].post(f"/rounds/{round['id']}/actions", body)
        return seat, lambda: self._step_of(seat) > step

    def _step_of(self, player: int) -> int:
        return int(
            next(each["step"] for each in self._round["players"] if each["player"] == player)
        )


async def play(
    port: int,
    tables: int,
    every_s: float,
    warm_up_s: float,
    seconds: float,
    mark: Callable[[], None],
) -> list[Sighting]:
    """Tables begin at odd moments of the warm-up. `mark` is called as that ends, and at the end."""
    client, chance = await Client.connect(port), random.Random(0)
    games = {game["id"]: game for game in await client.ask("GET", "/games")}
    client.close()
    async with asyncio.TaskGroup() as tasks:
        parties, streams = [], []
        for number in range(tables):
            game = games[GAMES[number % len(GAMES)]]
            parties.append(party := await _Party.seated(port, game, random.Random(number)))
            streams += [tasks.create_task(each.watch(party.id)) for each in party.players]
            await party.hear()
        start, last, gap_s = time.perf_counter(), warm_up_s + seconds, every_s / PLAYERS
        playing = [
            tasks.create_task(party.play(start, chance.uniform(0, warm_up_s), last, gap_s))
            for party in parties
        ]
        await asyncio.sleep(warm_up_s)
        mark()
        played = await asyncio.gather(*playing)
        mark()
        for stream in streams:
            stream.cancel()
    return [sighting for sightings in played for sighting in sightings]
