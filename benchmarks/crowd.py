"""Players who keep to a timetable, over an HTTP client light enough to share the server's cores."""

import asyncio
import json
import random
import re
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

STAKE = 100
# Fixed, so that two checkouts that ship different games do the same work.
GAMES = "quantum", "break-the-house", "break-the-house-2d", "bust-bonus", "classic"
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Timing:
    due: float
    answered: float


class Client:
    """One connection, kept open. Any answer but 200 ends the benchmark."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.token = "none"

    @classmethod
    async def connect(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, method: str, path: str, body: object = None) -> Any:
        content = "" if body is None else json.dumps(body)
        self._writer.write(
            f"{method} /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\nIdempotency-Key: {secrets.token_hex(16)}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
            f"{content}".encode()
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        answer = await self._reader.readexactly(int(length[1]) if length else 0)
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{method} {path}: {head[9:12].decode()} {answer.decode()}")
        return json.loads(answer)

    def close(self) -> None:
        self._writer.close()


class Player:
    """Stays at one table. Takes each side bet half the time, hits below 17 and doubles on 11."""

    def __init__(self, client: Client, game: Any, chance: random.Random) -> None:
        self.client, self._game, self._chance = client, game, chance
        self._round: Any = {"finished": True}

    async def act(self) -> None:
        round = self._round
        if round["finished"]:
            path, body = "/rounds", self._opening()
        else:
            path, body = f"/rounds/{round['id']}/actions", {"step": round["step"], **self._choice()}
        self._round = await self.client.ask("POST", path, body)

    def _opening(self) -> dict[str, object]:
        return {"game": self._game["id"], **opening(self._game, 1, self._chance)}

    def _choice(self) -> dict[str, object]:
        round = self._round
        if "no-more-bets" in round["legal"] and round["offers"] and self._chance.random() < 0.5:
            return {"action": round["offers"][0]["bet"], "seat": 1, "amount": STAKE}
        return {"action": move(round["legal"], round["hands"])}


def opening(game: Any, seat: int, chance: random.Random) -> dict[str, object]:
    bets = [{"bet": "main", "seat": seat, "amount": STAKE}]
    for id, bet in game["side_bets"].items():
        if not bet["after_deal"] and chance.random() < 0.5:
            place = {"seat": seat} if bet["per"] == "seat" else {}
            bets.append({"bet": id, "amount": STAKE, **place})
    return {"bets": bets, "client_seed": chance.randbytes(16).hex()}


def move(legal: list[str], hands: Any) -> str:
    total = next((hand["total"] for hand in hands if hand["in_play"]), 21)
    wishes = ["decline", *["double"] * (total == 11), *["hit"] * (total < 17), "stand"]
    return next((wish for wish in wishes if wish in legal), "no-more-bets")


async def play(
    port: int, players: int, pace: float, seconds: float, at_start: Callable[[], None] | None = None
) -> list[Timing]:
    """An action is due every 1/`pace` s, however late the last was. A pace of 0 is flat out."""
    chance = random.Random(0)
    crowd = await asyncio.gather(*(_sit_down(port, number) for number in range(players)))
    if at_start:
        at_start()
    start, timings = time.perf_counter(), []

    def timetable() -> Iterator[float]:
        offset = chance.random()
        for turn in count():
            due = (turn + offset) / pace if pace else time.perf_counter() - start
            if due >= seconds:
                return
            yield due

    async def keep_time(player: Player) -> None:
        for due in timetable():
            while (early := start + due - time.perf_counter()) > 0:
                await asyncio.sleep(max(early, 0.001))
            await player.act()
            timings.append(Timing(due, time.perf_counter() - start))
        player.client.close()

    await asyncio.gather(*map(keep_time, crowd))
    return timings


async def _sit_down(port: int, number: int) -> Player:
    client = await Client.connect(port)
    games = {game["id"]: game for game in await client.ask("GET", "/games")}
    client.token = (await client.ask("POST", "/guests"))["token"]
    return Player(client, games[GAMES[number % len(GAMES)]], random.Random(number))
