"""A guest takes a name and a password, and signs in with them elsewhere."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from cutcard.house.reception import Account, Reception, SignedIn
from cutcard.web.bodies import Body, Line
from cutcard.web.identity import Address, Player, TheHouse, Token, cookie_tokens, keep_tokens

router = APIRouter()


async def _reception(request: Request) -> Reception:
    reception: Reception = request.app.state.reception
    return reception


TheReception = Annotated[Reception, Depends(_reception)]


class AccountBody(Body):
    name: Line
    password: Line


class PasswordBody(Body):
    password: Line
    new_password: Line


@router.get("/account")
def get_account(reception: TheReception, player: Player) -> Account:
    """The player's number, and their name unless they are a guest."""
    return reception.account(player)


@router.post("/account")
def create_account(
    reception: TheReception, player: Player, address: Address, body: AccountBody
) -> Account:
    """Gives this guest a name and a password. Their token, balances and rounds stay theirs."""
    return reception.register(player, body.name, body.password, address)


@router.put("/account/password")
def change_password(
    reception: TheReception, player: Player, token: Token, address: Address, body: PasswordBody
) -> Account:
    """Every token of the player's but this one stops working."""
    return reception.change_password(player, token, body.password, body.new_password, address)


@router.post("/sessions")
def sign_in(
    request: Request,
    response: Response,
    house: TheHouse,
    reception: TheReception,
    address: Address,
    body: AccountBody,
) -> SignedIn:
    """A new token for the player of that name. It is set as the cookie too."""
    session = reception.sign_in(body.name, body.password, address)

    def is_signed_in(token: str) -> bool:
        player = house.identify(token)
        return player is not None and reception.account(player).name is not None

    # A guest waits in the cookie until the player signs out. An account must not.
    waiting = [token for token in cookie_tokens(request) if not is_signed_in(token)]
    keep_tokens(request, response, [session.token, *waiting])
    return session


@router.delete("/sessions/current")
def sign_out(
    request: Request, response: Response, reception: TheReception, player: Player, token: Token
) -> dict[str, bool]:
    """This token stops working. A guest is refused, having no other way back."""
    reception.sign_out(player, token)
    keep_tokens(request, response, [held for held in cookie_tokens(request) if held != token])
    return {"ok": True}
