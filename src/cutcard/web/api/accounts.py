"""A guest takes a name and a password, signs in with them elsewhere, and recovers them."""

from collections.abc import Callable
from itertools import filterfalse
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from cutcard.house.players.accounts import (
    Account,
    Caller,
    PlayerAccounts,
    Recovered,
    SignedIn,
    WithCode,
)
from cutcard.web.api.bodies import Body, Key, Line, Seen
from cutcard.web.identity import Address, Player, TheHouse, Token, cookie_tokens, keep_tokens

router = APIRouter()


async def _accounts(request: Request) -> PlayerAccounts:
    accounts: PlayerAccounts = request.app.state.player_accounts
    return accounts


async def _caller(player: Player, token: Token, address: Address, seen: Seen = None) -> Caller:
    return Caller(player, token, address, seen)


TheAccounts = Annotated[PlayerAccounts, Depends(_accounts)]
_Caller = Annotated[Caller, Depends(_caller)]


async def _cookie_setter(
    request: Request, response: Response, house: TheHouse, accounts: TheAccounts
) -> Callable[[str], None]:
    """A guest waits in the cookie until the player signs out. An account must not."""

    def is_an_accounts(token: str) -> bool:
        player = house.identify(token)
        return bool(accounts.account(player).name if player else house.ending_of(token))

    return lambda token: keep_tokens(
        request, response, [token, *filterfalse(is_an_accounts, cookie_tokens(request))]
    )


_SetCookie = Annotated[Callable[[str], None], Depends(_cookie_setter)]


class ProofBody(Body):
    password: Line


class AccountBody(ProofBody):
    name: Line


class PasswordBody(ProofBody):
    new_password: Line


class RecoveryBody(Body):
    name: Line
    recovery_code: Line
    new_password: Line


@router.get("/account")
def get_account(accounts: TheAccounts, player: Player) -> Account:
    """The player's number, and their name unless they are a guest."""
    return accounts.account(player)


@router.post("/account")
def create_account(accounts: TheAccounts, caller: _Caller, body: AccountBody) -> WithCode:
    """Gives this guest a name and a password. Their token, balances and rounds stay theirs."""
    return accounts.register(caller, body.name, body.password)


@router.put("/account/password")
def change_password(accounts: TheAccounts, caller: _Caller, body: PasswordBody) -> Account:
    """Every token of the player's but this one stops working."""
    return accounts.change_password(caller, body.password, body.new_password)


@router.post("/account/recovery-code")
def renew_recovery_code(
    accounts: TheAccounts, caller: _Caller, body: ProofBody, key: Key = None
) -> WithCode:
    """A new recovery code. The last one stops working."""
    return accounts.renew_code(caller, body.password, key)


@router.post("/sessions")
def sign_in(
    accounts: TheAccounts, keep: _SetCookie, address: Address, body: AccountBody
) -> SignedIn:
    """A new token for the player of that name. It is set as the cookie too."""
    session = accounts.sign_in(body.name, body.password, address)
    keep(session.token)
    return session


@router.post("/recoveries")
def recover_account(
    accounts: TheAccounts, keep: _SetCookie, address: Address, body: RecoveryBody, key: Key = None
) -> Recovered:
    """Spends a recovery code on a new password and a new code. It signs in here, and only here."""
    session = accounts.recover(body.name, body.recovery_code, body.new_password, address, key)
    keep(session.token)
    return session


@router.delete("/sessions/current")
def sign_out(
    request: Request,
    response: Response,
    house: TheHouse,
    accounts: TheAccounts,
    player: Player,
    token: Token,
) -> dict[str, bool]:
    """This token stops working. A guest is refused, having no other way back."""
    accounts.sign_out(player, token)
    # With no guest to go back to, the ended token stays, so that a page asks before it makes one.
    if any(map(house.identify, cookie_tokens(request))):
        forget_ended_sessions(request, response, house)
    return {"ok": True}


@router.delete("/sessions/ended")
def forget_ended_sessions(request: Request, response: Response, house: TheHouse) -> dict[str, bool]:
    """A browser that was signed out chooses to go on as a guest."""
    if held := cookie_tokens(request):
        keep_tokens(request, response, [token for token in held if not house.ending_of(token)])
    return {"ok": True}
