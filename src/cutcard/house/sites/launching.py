"""Checks what a site asks a link for, so that a refusal goes to its server, not its player."""

from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import Connection, select

from cutcard.house.house import House
from cutcard.house.mistakes import Mistakes
from cutcard.house.players import player_store
from cutcard.house.players.player_store import Player
from cutcard.house.sites import links, site_store
from cutcard.house.sites.games import id_among
from cutcard.house.sites.links import Link
from cutcard.house.sites.origins import address_of
from cutcard.house.sites.site_store import Site
from cutcard.house.storage.schema import players, round_players
from cutcard.house.tables import round_store
from cutcard.rules.errors import listed
from cutcard.rules.money import FUN


class Asked(NamedTuple):
    player: str | None  # None for a demo.
    game: str
    currency: str
    lobby_url: str | None
    cashier_url: str | None


def launch(house: House, site: Site, asked: Asked) -> Link:
    lobby = _own_page(site, "lobby_url", asked.lobby_url or site.origins[0])
    cashier = _own_page(site, "cashier_url", asked.cashier_url or lobby)
    if asked.player is None and asked.currency.upper() != FUN.code:
        raise Mistakes("bad-request", {"player": "name a player, or launch a demo in FUN"})

    def add(db: Connection, player: Player | None) -> Link:
        currency = house.catalogue.currency_for(db, player, asked.currency).code
        return links.add_launch(
            db,
            site_id=site.id,
            player_id=player.id if player else None,
            game_id=_playable(house, db, player, asked.game, currency),
            currency=currency,
            lobby_url=lobby,
            cashier_url=cashier,
        )

    if asked.player is None:
        with site_store.writing(house.database, site, queue=links.DEMOS) as db:
            return add(db, None)
    with site_store.writing_for(house.database, site, asked.player) as (db, player):
        return add(db, player)


def replay(house: House, site: Site, round_id: str) -> Link:
    """Another site's round is refused exactly as one that does not exist."""
    whose = select(players.c.id).join(round_players).where(round_players.c.round_id == round_id)
    with house.database.reading() as db:
        player_id = db.scalar(whose.where(players.c.site_id == site.id))
    if player_id is None:
        raise round_store.no_such_round(round_id)
    with site_store.writing(house.database, site, player_id) as db:
        return links.add_replay(db, player_id, round_id)


def sign_out(house: House, site: Site, name: str) -> None:
    with house.database.reading() as db:
        player = site_store.known_player(db, site.id, name)
    with site_store.writing(house.database, site, player.id) as db:
        links.end_sessions_of(db, player.id)


def _playable(
    house: House, db: Connection, player: Player | None, named: str, currency: str
) -> str:
    """A round that is open can be finished, whatever has become of its game or its player."""
    tables = house.catalogue.released(db, currency)
    pinned = house.play.open_tables(db, player.id, currency) if player else {}
    rules = [*(table.rules for table in tables.values()), *pinned.values()]
    game_id = id_among((each.game for each in rules), named, currency)
    if game_id not in pinned:
        tables[game_id].to_deal(None)
        if player:
            player_store.unblocked(db, player.id)
    return game_id


def _own_page(site: Site, field: str, typed: str) -> str:
    """So that a link of ours leads nowhere but back to the site."""
    address = address_of(typed) or ""
    if "{0.scheme}://{0.netloc}".format(urlsplit(address)) not in site.origins:
        origins = listed(site.origins[:3], "or")
        sentence = f"the {field} must be a whole address at an origin of this site, as {origins}"
        raise Mistakes("bad-address", {field: sentence})
    return address
