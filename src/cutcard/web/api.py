"""The routes under `/api/v1`. Money is in minor units."""

from typing import Annotated

from fastapi import APIRouter, Header, Response
from pydantic import BaseModel, ConfigDict, Field

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.house.idempotency import Attempt
from cutcard.house.replies import Guest, Me, RoundReply
from cutcard.rules.summary import GameSummary, summarise
from cutcard.web.identity import Player, TheHouse
from cutcard.web.problems import DOCUMENTED

router = APIRouter(prefix="/api/v1", responses=DOCUMENTED)

_Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=255,
        description="The same key and body give the first answer again.",
    ),
]


class _Body(BaseModel):
    # Strict, so that "100", 100.5 and true are not taken for stakes.
    model_config = ConfigDict(strict=True, extra="forbid")

    def attempt(self, key: str | None, route: str) -> Attempt:
        # Without the defaults, a field added in a later release leaves stored keys matching.
        return Attempt(key, f"{route} {self.model_dump_json(exclude_defaults=True)}")


_Word = Annotated[str, Field(max_length=64)]


class BetBody(_Body):
    bet: _Word
    amount: int
    seat: int | None = None


class RoundBody(_Body):
    game: _Word
    bets: Annotated[list[BetBody], Field(max_length=100)]
    client_seed: Annotated[
        str | None,
        Field(max_length=256, pattern=r"^[^\x00-\x1f]*$", description="Used if a shoe starts."),
    ] = None
    game_version: Annotated[
        _Word | None, Field(description="Refuse the round unless the rules are this version.")
    ] = None


class ActionBody(_Body):
    step: int
    action: _Word
    seat: int | None = None
    amount: int | None = None


class DepositBody(_Body):
    amount: int


def _json(answer: bytes) -> Response:
    return Response(answer, media_type="application/json")


@router.post("/guests")
def create_guest(house: TheHouse) -> Guest:
    """A new player with play money."""
    return house.welcome_guest()


@router.get("/me")
def get_me(house: TheHouse, player: Player) -> Me:
    """The player's balance, open rounds, and the commitment to their next shoe."""
    return house.me(player)


@router.post("/deposits", response_model=Me)
def deposit(house: TheHouse, player: Player, body: DepositBody, key: _Key = None) -> Response:
    """Adds play money to the balance."""
    return _json(house.deposit(player, body.attempt(key, "deposits"), body.amount))


@router.get("/games")
def list_games(house: TheHouse) -> list[GameSummary]:
    """The games on offer, with their limits and paytables."""
    return [summarise(file) for file in house.catalogue.games.values()]


@router.post("/rounds", response_model=RoundReply)
def start_round(house: TheHouse, player: Player, body: RoundBody, key: _Key = None) -> Response:
    """Takes the bets and deals."""
    bets = [Bet(bet.bet, bet.amount, bet.seat) for bet in body.bets]
    attempt = body.attempt(key, "rounds")
    seed = body.client_seed or ""
    return _json(house.start_round(player, attempt, body.game, bets, seed, body.game_version))


@router.post("/rounds/{id}/actions", response_model=RoundReply)
def act(house: TheHouse, player: Player, id: str, body: ActionBody, key: _Key = None) -> Response:
    """Takes one of the round's `legal` actions, at its current `step`."""
    action = Action(body.action, body.seat, body.amount)
    attempt = body.attempt(key, f"rounds/{id}/actions")
    return _json(house.act(player, attempt, id, body.step, action))


@router.get("/rounds/{id}")
def get_round(house: TheHouse, player: Player, id: str) -> RoundReply:
    """A round of this player's, as it stands."""
    return house.round(player, id)
