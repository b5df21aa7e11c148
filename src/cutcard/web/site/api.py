"""The routes for a site's server. `docs/site-api.md` describes them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Path, Query, Request, Response
from pydantic import AfterValidator, AwareDatetime, Field

from cutcard.house.office.players.grants import USUAL_LIFE, Terms
from cutcard.house.sites import balances, chips, feed, launching, site_store
from cutcard.house.sites.balances import Balance, Holding, Holdings
from cutcard.house.sites.chips import Granted
from cutcard.house.sites.feed import Feed
from cutcard.house.sites.launching import Asked
from cutcard.house.sites.links import Link
from cutcard.house.sites.receipts import SiteAttempt
from cutcard.house.sites.site_store import LONGEST_PLAYER_ID, Site
from cutcard.house.storage.schema import MAX_KEY, now
from cutcard.rules.money import FUN
from cutcard.web.api.betting import MoneyBody
from cutcard.web.api.bodies import KEY_HEADER, LONGEST_KEY, Body, Word, as_json
from cutcard.web.api.play import PREFIX
from cutcard.web.identity import Bearer, TheHouse
from cutcard.web.middleware.origins import LAUNCHES, REPLAYS, own_origin
from cutcard.web.problems import DOCUMENTED

router = APIRouter(prefix=f"{PREFIX}/site", responses=DOCUMENTED, tags=["site"])


def _site(house: TheHouse, bearer: Bearer) -> Site:
    with house.database.reading() as db:
        if bearer and (site := site_store.identify(db, bearer.credentials)):
            return site
    raise site_store.wrong_key()


def _fits_a_path(player: str) -> str:
    if player in (".", ".."):
        raise ValueError("an address cannot hold this id, so its balance could not be read")
    return player


TheSite = Annotated[Site, Depends(_site)]
PlayerId = Annotated[
    str,
    Field(
        min_length=1,
        max_length=LONGEST_PLAYER_ID,
        pattern=r"^[^\x00-\x1f\x7f]*$",
        description="The site's own id for the person. It is compared exactly.",
    ),
    AfterValidator(_fits_a_path),
]
NeededKey = Annotated[str, Header(alias=KEY_HEADER, min_length=1, max_length=LONGEST_KEY)]
Count = Annotated[int, Query(ge=1, le=500)]
Address = Annotated[str | None, Field(max_length=2000)]


class LaunchBody(Body):
    player: PlayerId | None = None
    game: Annotated[Word, Field(description="An id or a code.")]
    currency: Word = FUN.code
    lobby_url: Address = None
    cashier_url: Address = None


class PlayerBody(Body):
    player: PlayerId


class TransferBody(PlayerBody, MoneyBody):
    currency: Word
    amount: Annotated[int, Field(ge=-MAX_KEY, le=MAX_KEY, description="Below 0 to take money out.")]


class ChipsBody(PlayerBody):
    currency: Word
    value: int
    count: int = 1
    games: Annotated[list[Word], Field(max_length=200)]
    expires_at: Annotated[AwareDatetime | None, Field(strict=False)] = None


class ReplayBody(Body):
    round: Word


@dataclass(frozen=True)
class LinkReply:
    url: str
    expires_at: datetime


@router.post("/launches")
def launch_game(request: Request, house: TheHouse, site: TheSite, body: LaunchBody) -> LinkReply:
    """A link to a table, good once. With no `player` it is a demo in FUN."""
    return _reply(request, LAUNCHES, launching.launch(house, site, Asked(**dict(body))))


@router.post("/sign-outs")
def sign_player_out(house: TheHouse, site: TheSite, body: PlayerBody) -> dict[str, bool]:
    """Ends the player's sessions and links. An open round waits for their next launch."""
    launching.sign_out(house, site, body.player)
    return {"ok": True}


@router.post("/transfers", response_model=Balance)
def transfer(house: TheHouse, site: TheSite, body: TransferBody, key: NeededKey) -> Response:
    """Moves money into the player's balance, or out of it. 402 if there is too little."""
    attempt = SiteAttempt(site, key, body.as_request("transfers"), body.expires_at)
    return as_json(balances.transfer(house, attempt, body.player, body.currency, body.amount))


@router.get("/players")
def list_holdings(
    house: TheHouse,
    site: TheSite,
    currency: Word,
    after: PlayerId | None = None,
    count: Count = 100,
) -> Holdings:
    """The players who have money or an open round. For more, pass `next` as `after`."""
    return balances.holdings(house, site.id, currency, after, count)


@router.get("/players/{player:path}")
def get_holding(
    house: TheHouse, site: TheSite, player: Annotated[str, Path()], currency: Word | None = None
) -> Holding:
    """The player's balance, and the open rounds that may yet add to it."""
    return balances.holding_of(house, site.id, player, currency)


@router.get("/feed")
def read_feed(
    house: TheHouse, site: TheSite, after: Annotated[int, Query(ge=0)] = 0, count: Count = 100
) -> Feed:
    """Finished rounds, transfers and adjustments, each once. Pass `next` as `after` to go on."""
    return feed.page(house.database, site.id, after, count)


@router.post("/replays")
def link_replay(request: Request, house: TheHouse, site: TheSite, body: ReplayBody) -> LinkReply:
    """A link that shows one round to anyone who has it, for a short while."""
    return _reply(request, REPLAYS, launching.replay(house, site, body.round))


@router.post("/golden-chips", response_model=Granted)
def give_golden_chips(house: TheHouse, site: TheSite, body: ChipsBody, key: NeededKey) -> Response:
    """Gives the player `count` chips of `value`, for games named by id or code."""
    until = body.expires_at or now() + USUAL_LIFE
    terms = Terms(body.currency, body.value, body.count, body.games, until)
    attempt = SiteAttempt(site, key, body.as_request("golden-chips"))
    return as_json(chips.grant(house, attempt, body.player, terms))


def _reply(request: Request, pages: str, link: Link) -> LinkReply:
    return LinkReply(own_origin(request) + pages + link.code, link.expires_at)
