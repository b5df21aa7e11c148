"""A casino's own site, with Quantum in its lobby. docs/sites.md walks through it."""

import json
import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPException
from pathlib import Path
from typing import Annotated, Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen
from uuid import uuid4

from fastapi import Body, Cookie, FastAPI, Response
from fastapi.responses import FileResponse

API = os.environ["CUTCARD_URL"].rstrip("/") + "/api/v1/site/"
KEY = os.environ["CUTCARD_KEY"]
BOOKS = os.environ.get("SITE_BOOKS", "site.db")
# What a player has here: 1,000.00, less what has gone or is on its way, plus what has come back.
CASH = """SELECT 100000 - coalesce(sum(amount), 0) FROM transfers
    WHERE player = :player AND (state = 'done' OR state = 'sent' AND amount > 0)"""
Player = Annotated[str, Cookie()]
app = FastAPI()


def sql(statement: str, **values: object) -> list[Any]:
    with closing(sqlite3.connect(BOOKS)) as db, db:
        return db.execute(statement, values).fetchall()


def cutcard(route: str, key: str | None = None, **body: object) -> Any:
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
    headers |= {"Idempotency-Key": key} if key else {}
    request = Request(API + route, json.dumps(body).encode() if body else None, headers)
    with urlopen(request, timeout=10) as reply:
        return json.load(reply)


def send_transfers() -> None:
    """Each goes again, unchanged, until it is done or has expired. So it counts once or never."""
    for key, player, amount, until, _ in sql("SELECT * FROM transfers WHERE state = 'sent'"):
        body = {"player": player, "currency": "FUN", "amount": amount, "expires_at": until}
        with suppress(OSError, ValueError, HTTPException):  # No answer, or half of one.
            try:
                cutcard("transfers", key, **body)
                state = "done"
            except HTTPError as error:
                with error:
                    state = "void" if json.load(error).get("code") == "request-expired" else "sent"
            sql("UPDATE transfers SET state = :state WHERE key = :key", state=state, key=key)


@app.exception_handler(HTTPError)
def pass_refusal_on(_: object, error: HTTPError) -> Response:
    with error:
        return Response(error.read(), error.code)


@app.get("/")
def page() -> Response:
    return FileResponse(Path(__file__).with_name("page.html"))


@app.post("/sign-in")
def sign_in(name: Annotated[str, Body(embed=True, min_length=1)], response: Response) -> Any:
    response.set_cookie("player", player := quote(name), httponly=True)  # A real site checks!
    return cutcard("launches", player=player, game="qbjp", currency="FUN")


@app.post("/transfer")
def transfer(player: Player, amount: Annotated[int, Body(embed=True)]) -> None:
    """It is in our books before it is sent."""
    new = "INSERT INTO transfers SELECT :key, :player, :amount, :until, 'sent' WHERE :amount <= "
    until = (datetime.now(UTC) + timedelta(minutes=1)).isoformat()
    sql(f"{new}({CASH})", key=uuid4().hex, player=player, amount=amount, until=until)
    send_transfers()


@app.post("/cash-out")
def cash_out(player: Player) -> None:
    if balance := cutcard(f"players/{quote(player)}?currency=FUN")["balance"]:
        transfer(player, -balance)


@app.post("/golden-chip")
def golden_chip(player: Player) -> None:
    cutcard("golden-chips", uuid4().hex, player=player, currency="FUN", value=500, games=["qbjp"])


@app.post("/reconcile")
def reconcile(player: Player) -> Any:
    """Our transfers must be cutcard's, and with its rounds they must come to its balance."""
    send_transfers()
    feed = {"more": True, "next": sql("SELECT coalesce(max(number), 0) FROM feed")[0][0]}
    while feed["more"]:
        for entry in (feed := cutcard(f"feed?after={feed['next']}"))["entries"]:
            sql("INSERT OR IGNORE INTO feed VALUES (:number, :player, :key, :amount)", **entry)
    ours = sql("SELECT key, amount FROM transfers WHERE player = :p AND state = 'done'", p=player)
    theirs = sql("SELECT key, amount FROM feed WHERE player = :p", p=player)
    held = cutcard(f"players/{quote(player)}?currency=FUN")
    in_play = sum(round["staked"] - round["returned"] for round in held["open_rounds"])
    agree = set(ours) == {(key, amount) for key, amount in theirs if key}
    agree &= sum(amount for _, amount in theirs) == held["balance"] + in_play
    waiting = sql("SELECT key FROM transfers WHERE player = :p AND state = 'sent'", p=player)
    cash = sql(CASH, player=player)[0][0]
    return {"cash": cash, "balance": held["balance"], "waiting": len(waiting), "agree": agree}


sql("CREATE TABLE IF NOT EXISTS transfers (key PRIMARY KEY, player, amount, until, state)")
sql("CREATE TABLE IF NOT EXISTS feed (number PRIMARY KEY, player, key, amount)")
