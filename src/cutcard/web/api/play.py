"""The routes of play: guests, wallets, deals and actions."""

from fastapi import APIRouter, Request, Response

from cutcard.engine.actions import Action
from cutcard.house.money.golden_chips import GoldenChips
from cutcard.house.tables.idempotency import Attempt
from cutcard.house.tables.play import Deal
from cutcard.house.tables.replies import Guest, Me, RoundReply, WalletReply
from cutcard.rules.money import FUN, Currency
from cutcard.rules.summary import GameSummary, summarise
from cutcard.web.api import accounts, coach, fairness, game_help, history, tables
from cutcard.web.api.betting import BetsBody, MoneyBody, commit, house_of
from cutcard.web.api.bodies import Key, Word, as_json
from cutcard.web.identity import Claimant, Player, TheHouse
from cutcard.web.problems import DOCUMENTED

PREFIX = "/api/v1"

router = APIRouter(prefix=PREFIX, responses=DOCUMENTED)
at_table = APIRouter()  # The back office serves these again, for an operator in preview.


class _Game(MoneyBody):
    game: Word


# Stored keys are matched by the order of these fields, which is that of the bases, last first.
class RoundBody(BetsBody, _Game):
    currency: Word = FUN.code

    @property
    def deal(self) -> Deal:
        return Deal(self.game, self.wager, self.currency, self.client_seed or "", self.commitment)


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
    return house.welcome_guest()[1]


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
    return await commit(request, house_of(request).deposit, attempt, body.amount, body.currency)


@at_table.post("/rounds", response_model=RoundReply)
async def start_round(
    request: Request, who: Claimant, body: RoundBody, key: Key = None
) -> Response:
    """Takes the bets and deals."""
    attempt = body.attempt(who, key, "rounds")
    return await commit(request, house_of(request).play.deal, attempt, body.deal)


@at_table.post("/rounds/{id}/actions", response_model=RoundReply)
async def act(
    request: Request, who: Claimant, id: str, body: ActionBody, key: Key = None
) -> Response:
    """Takes one of the round's `legal` actions, at its current `step`."""
    attempt = body.attempt(who, key, f"rounds/{id}/actions")
    action = Action(body.action, body.seat, body.amount)
    return await commit(request, house_of(request).play.act, attempt, id, body.step, action)


@at_table.post("/rounds/{id}/retire-shoe", response_model=RoundReply)
async def retire_shoe(request: Request, who: Claimant, id: str, key: Key = None) -> Response:
    """Ends this round's shoe and shows its server seed. The next round starts a new shoe."""
    attempt = Attempt(who.player, key, f"rounds/{id}/retire-shoe", who.token_hash)
    return await commit(request, house_of(request).play.retire_shoe, attempt, id)


@at_table.get("/rounds/{id}", response_model=RoundReply)
def get_round(house: TheHouse, player: Player, id: str) -> Response:
    """A round of this player's, as it stands."""
    return as_json(house.round(player, id))


at_table.include_router(history.router)
at_table.include_router(fairness.router)
at_table.include_router(coach.router)
at_table.include_router(game_help.router)
router.include_router(at_table)
router.include_router(tables.router)
router.include_router(accounts.router)
