"""The routes of play: guests, wallets, deals and actions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVarTuple

from fastapi import APIRouter, Request, Response
from pydantic import AwareDatetime, Field
from sqlalchemy import Connection

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.house.house import House
from cutcard.house.money.golden_chips import ChipBet, GoldenChips
from cutcard.house.tables.idempotency import Attempt, UnknownToken
from cutcard.house.tables.play import Deal
from cutcard.house.tables.replies import Guest, Me, RoundReply, WalletReply
from cutcard.rules.errors import Refusal
from cutcard.rules.money import FUN, Currency
from cutcard.rules.summary import GameSummary, summarise
from cutcard.web.api import accounts, coach, fairness, game_help, history
from cutcard.web.api.bodies import Body, Key, Number, Word, as_json
from cutcard.web.identity import Claim, Claimant, Player, TheHouse, claim_of
from cutcard.web.problems import DOCUMENTED

PREFIX = "/api/v1"
_Arguments = TypeVarTuple("_Arguments")

router = APIRouter(prefix=PREFIX, responses=DOCUMENTED)
at_table = APIRouter()  # The back office serves these again, for an operator in preview.


class MoneyBody(Body):
    """Of a request that can move money."""

    expires_at: Annotated[
        AwareDatetime | None,
        Field(strict=False, description="Refuse it from then on, unless it has been carried out."),
    ] = None

    def attempt(self, who: Claim, key: str | None, route: str) -> Attempt:
        return Attempt(who.player, key, self.as_request(route), who.token_hash, self.expires_at)


class BetBody(Body):
    bet: Word
    amount: int
    seat: int | None = None
    golden_chip: Annotated[
        Number | None, Field(description="Stake a chip of this grant in place of cash.")
    ] = None

    @property
    def placed(self) -> Bet:
        return Bet(self.bet, self.amount, self.seat)


class RoundBody(MoneyBody):
    game: Word
    bets: Annotated[list[BetBody], Field(max_length=100)]
    client_seed: Annotated[
        str | None,
        Field(max_length=256, pattern=r"^[^\x00-\x1f]*$", description="Used if a shoe starts."),
    ] = None
    commitment: Annotated[
        Word | None, Field(description="Refuse to start a shoe from any other server seed.")
    ] = None
    game_version: Annotated[
        Word | None, Field(description="Refuse the round unless the rules are this version.")
    ] = None
    currency: Word = FUN.code

    @property
    def deal(self) -> Deal:
        chips = [ChipBet(bet.golden_chip, bet.placed) for bet in self.bets if bet.golden_chip]
        if len(chips) > 1:
            raise Refusal("bad-golden-chip", "a round takes one Golden Chip")
        return Deal(
            game_id=self.game,
            bets=[bet.placed for bet in self.bets],
            currency=self.currency,
            client_seed=self.client_seed or "",
            chip=chips[0] if chips else None,
            game_version=self.game_version,
            commitment=self.commitment,
        )


class ActionBody(MoneyBody):
    step: int
    action: Word
    seat: int | None = None
    amount: int | None = None


class DepositBody(MoneyBody):
    amount: int
    currency: Word = FUN.code


@router.post("/guests")
def create_guest(house: TheHouse) -> Guest:
    """A new player with play money."""
    return house.welcome_guest()


@router.get("/currencies")
def list_currencies(house: TheHouse) -> list[Currency]:
    """The currencies that are open to players. All of them are play money."""
    return house.currencies(None)


@router.get("/games")
def list_games(house: TheHouse, currency: Word = FUN.code) -> list[GameSummary]:
    """The games on offer in a currency, with their limits and paytables."""
    tables = house.tables(house.currency(None, currency)).values()
    return [summarise(table.rules) for table in tables if not table.paused]


@at_table.get("/me")
def get_me(house: TheHouse, player: Player, currency: Word = FUN.code) -> Me:
    """The balance and open rounds in a currency, and the commitment to the next shoe."""
    return house.me(player, currency)


@at_table.get("/wallets")
def list_wallets(house: TheHouse, player: Player) -> list[WalletReply]:
    """The player's balance in each currency."""
    return house.wallets(player)


@at_table.get("/golden-chips")
def list_golden_chips(house: TheHouse, player: Player) -> list[GoldenChips]:
    """The Golden Chips that the player can stake."""
    return house.golden_chips(player)


@at_table.post("/deposits", response_model=Me)
async def deposit(request: Request, who: Claimant, body: DepositBody, key: Key = None) -> Response:
    """Adds play money to the balance."""
    attempt = body.attempt(who, key, "deposits")
    return await _commit(request, _house(request).deposit, attempt, body.amount, body.currency)


@at_table.post("/rounds", response_model=RoundReply)
async def start_round(
    request: Request, who: Claimant, body: RoundBody, key: Key = None
) -> Response:
    """Takes the bets and deals."""
    attempt = body.attempt(who, key, "rounds")
    return await _commit(request, _house(request).play.deal, attempt, body.deal)


@at_table.post("/rounds/{id}/actions", response_model=RoundReply)
async def act(
    request: Request, who: Claimant, id: str, body: ActionBody, key: Key = None
) -> Response:
    """Takes one of the round's `legal` actions, at its current `step`."""
    attempt = body.attempt(who, key, f"rounds/{id}/actions")
    action = Action(body.action, body.seat, body.amount)
    return await _commit(request, _house(request).play.act, attempt, id, body.step, action)


@at_table.post("/rounds/{id}/retire-shoe", response_model=RoundReply)
async def retire_shoe(request: Request, who: Claimant, id: str, key: Key = None) -> Response:
    """Ends this round's shoe and shows its server seed. The next round starts a new shoe."""
    attempt = Attempt(who.player, key, f"rounds/{id}/retire-shoe", who.token_hash)
    return await _commit(request, _house(request).play.retire_shoe, attempt, id)


@at_table.get("/rounds/{id}", response_model=RoundReply)
def get_round(house: TheHouse, player: Player, id: str) -> Response:
    """A round of this player's, as it stands."""
    return as_json(house.round(player, id))


async def _commit(
    request: Request,
    work: Callable[[Connection, Attempt, *_Arguments], bytes],
    attempt: Attempt,
    *arguments: *_Arguments,
) -> Response:
    commits = _house(request).commits
    try:
        answer = await commits.run(attempt.player_id, work, attempt, *arguments)
    except UnknownToken:  # This worker remembered it. Ask afresh, as any other would have.
        request.app.state.token_holders.pop(attempt.token_hash, None)
        attempt = replace(attempt, player_id=(await claim_of(request)).player, token_hash=None)
        answer = await commits.run(attempt.player_id, work, attempt, *arguments)
    return as_json(answer)


def _house(request: Request) -> House:
    """Quicker than `TheHouse`, as FastAPI takes long over each dependency."""
    house: House = request.app.state.house
    return house


at_table.include_router(history.router)
at_table.include_router(fairness.router)
at_table.include_router(coach.router)
at_table.include_router(game_help.router)
router.include_router(at_table)
router.include_router(accounts.router)
