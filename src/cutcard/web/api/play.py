"""The routes under `/api/v1`. Money is in minor units."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cutcard.engine.actions import Action
from cutcard.engine.bets import Bet
from cutcard.house.money.golden_chips import ChipBet, GoldenChips
from cutcard.house.storage.group_commit import Errand
from cutcard.house.tables.replies import Guest, Me, RoundReply, WalletReply
from cutcard.rules.errors import Refusal
from cutcard.rules.money import FUN, Currency
from cutcard.rules.summary import GameSummary, summarise
from cutcard.web.api import accounts, coach, fairness, game_help, history
from cutcard.web.api.bodies import Body, Key, Number, Order, Word, as_json
from cutcard.web.identity import Claimant, Player, TheHouse
from cutcard.web.problems import DOCUMENTED

PREFIX = "/api/v1"

router = APIRouter(prefix=PREFIX, responses=DOCUMENTED)
at_table = APIRouter()  # The back office serves these again, for an operator in preview.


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


class RoundBody(Order):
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


class ActionBody(Order):
    step: int
    action: Word
    seat: int | None = None
    amount: int | None = None


class DepositBody(Order):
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
def deposit(house: TheHouse, player: Player, body: DepositBody, key: Key = None) -> Response:
    """Adds play money to the balance."""
    return as_json(house.deposit(player, body.attempt(key, "deposits"), body.amount, body.currency))


@at_table.post("/rounds", response_model=RoundReply)
async def start_round(
    request: Request, who: Claimant, body: RoundBody, key: Key = None
) -> Response:
    """Takes the bets and deals."""
    chips = [ChipBet(bet.golden_chip, bet.placed) for bet in body.bets if bet.golden_chip]
    if len(chips) > 1:
        raise Refusal("bad-golden-chip", "a round takes one Golden Chip")
    deal = request.app.state.house.start_round(
        who.player,
        body.attempt(key, "rounds", who.token),
        body.game,
        [bet.placed for bet in body.bets],
        body.client_seed or "",
        body.game_version,
        body.currency,
        chips[0] if chips else None,
        body.commitment,
    )
    return await _carry_out(request, deal)


@at_table.post("/rounds/{id}/actions", response_model=RoundReply)
async def act(
    request: Request, who: Claimant, id: str, body: ActionBody, key: Key = None
) -> Response:
    """Takes one of the round's `legal` actions, at its current `step`."""
    action = Action(body.action, body.seat, body.amount)
    attempt = body.attempt(key, f"rounds/{id}/actions", who.token)
    play = request.app.state.house.act(who.player, attempt, id, body.step, action)
    return await _carry_out(request, play)


async def _carry_out(request: Request, errand: Errand) -> Response:
    return as_json(await request.app.state.relay.carry_out(errand))


@at_table.get("/rounds/{id}")
def get_round(house: TheHouse, player: Player, id: str) -> RoundReply:
    """A round of this player's, as it stands."""
    return house.round(player, id)


at_table.include_router(history.router)
at_table.include_router(fairness.router)
at_table.include_router(coach.router)
at_table.include_router(game_help.router)
router.include_router(at_table)
router.include_router(accounts.router)
