"""What the routes that can move money share: their bodies, and the way to the group commit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVarTuple

from fastapi import Request, Response
from pydantic import AwareDatetime, Field
from sqlalchemy import Connection

from cutcard.engine.bets import Bet
from cutcard.house.house import House
from cutcard.house.money.golden_chips import ChipBet
from cutcard.house.tables.dealing import Wager
from cutcard.house.tables.idempotency import Attempt, UnknownToken
from cutcard.rules.errors import Refusal
from cutcard.web.api.bodies import Body, Number, Word, as_json
from cutcard.web.identity import Claim, claim_of

ClientSeed = Annotated[
    str | None,
    Field(max_length=256, pattern=r"^[^\x00-\x1f]*$", description="Used if a shoe starts."),
]
_Arguments = TypeVarTuple("_Arguments")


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


class BetsBody(MoneyBody):
    bets: Annotated[list[BetBody], Field(max_length=100)]
    client_seed: ClientSeed = None
    commitment: Annotated[
        Word | None, Field(description="Refuse to start a shoe from any other server seed.")
    ] = None
    game_version: Annotated[
        Word | None, Field(description="Refuse the round unless the rules are this version.")
    ] = None

    @property
    def wager(self) -> Wager:
        chips = [ChipBet(bet.golden_chip, bet.placed) for bet in self.bets if bet.golden_chip]
        if len(chips) > 1:
            raise Refusal("bad-golden-chip", "a round takes one Golden Chip")
        bets = [bet.placed for bet in self.bets]
        return Wager(bets, chips[0] if chips else None, self.game_version)


async def commit(
    request: Request,
    work: Callable[[Connection, Attempt, *_Arguments], bytes],
    attempt: Attempt,
    *arguments: *_Arguments,
) -> Response:
    commits = house_of(request).commits
    try:
        answer = await commits.run(attempt.player_id, work, attempt, *arguments)
    except UnknownToken:  # This worker remembered it. Ask afresh, as any other would have.
        request.app.state.token_holders.pop(attempt.token_hash, None)
        attempt = replace(attempt, player_id=(await claim_of(request)).player, token_hash=None)
        answer = await commits.run(attempt.player_id, work, attempt, *arguments)
    return as_json(answer)


def house_of(request: Request) -> House:
    """Quicker than `TheHouse`, as FastAPI takes long over each dependency."""
    house: House = request.app.state.house
    return house
