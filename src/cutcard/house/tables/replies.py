"""What the house tells a player. Money is in minor units."""

from dataclasses import dataclass, replace

import orjson

from cutcard.engine.view import View, own_view
from cutcard.fairness.seeds import commitment
from cutcard.house.games.limits import within_limits
from cutcard.house.tables.idempotency import Receipt
from cutcard.house.tables.round_store import StoredRound, view_json
from cutcard.house.tables.seats import Seat
from cutcard.house.tables.shoes import Shoe
from cutcard.rules.game import Game


@dataclass(frozen=True)
class Guest:
    token: str
    currency: str
    balance: int


@dataclass(frozen=True)
class Me:
    currency: str
    balance: int
    open_rounds: list[str]
    next_commitment: str


@dataclass(frozen=True)
class WalletReply:
    currency: str
    decimals: int
    balance: int


@dataclass(frozen=True)
class ShoeReply:
    commitment: str
    client_seed: str
    server_seed: str | None  # Once the shoe is retired, and no card will come from it again.
    rounds_before: int
    size: int
    cut_card: int
    cards_dealt: int  # Up to this step of this round.


@dataclass(frozen=True)
class Standing:
    """What the house adds to the view of a round, for anyone who can see it."""

    id: str
    game: str
    game_version: str
    currency: str
    next_commitment: str
    shoe: ShoeReply
    voided: bool


@dataclass(frozen=True)
class RoundReply(Standing, View):
    step: int
    balance: int
    table: str | None = None  # These two are only in a shared round.
    player: int | None = None


def receipt_for(seat: Seat) -> Receipt:
    stored, shoe, bettor, next_server_seed, _ = seat
    balance, next_commitment = bettor.wallet.balance_minor, commitment(next_server_seed)
    return Receipt(balance, next_commitment, [stored.id], stored.step, shoe.retired)


def round_reply(game: Game, seat: Seat, receipt: Receipt) -> bytes:
    """A `RoundReply` in JSON. Whatever changes after the round's step comes from the receipt."""
    stored, number = seat.round, seat.bettor.number
    own: dict[str, object] = {
        "step": len(stored.steps_of(number)),
        "balance": receipt.balance_minor,
    }
    if seat.link:
        own |= {"table": seat.link, "player": number}
    view = bounded(game, own_view(stored.view, number))
    standing = standing_of(game, stored, seat.shoe, receipt.next_commitment, receipt.shoe_retired)
    return round_json(stored, view, vars(standing) | own)


def bounded(game: Game, view: View) -> View:
    """With only the offers that the limits leave open."""
    if view.offers and (offers := within_limits(game, view.bets, view.offers)) != view.offers:
        return replace(view, offers=offers)
    return view


def standing_of(
    game: Game, stored: StoredRound, shoe: Shoe, next_commitment: str, shoe_retired: bool
) -> Standing:
    return Standing(
        id=stored.id,
        game=stored.game_id,
        game_version=stored.rule_version,
        currency=stored.currency,
        next_commitment=next_commitment,
        voided=stored.voided,
        shoe=ShoeReply(
            commitment=commitment(shoe.seeds.server),
            client_seed=shoe.seeds.client,
            server_seed=shoe.seeds.server.hex() if shoe_retired else None,
            rounds_before=stored.rounds_before,
            size=game.shoe_size,
            cut_card=game.cut_card,
            cards_dealt=stored.cards_before + stored.cards_dealt,
        ),
    )


def round_json(stored: StoredRound, view: View, more: dict[str, object]) -> bytes:
    """Two objects as one, since the view has usually been written already."""
    shown = stored.shown.json if view is stored.view else view_json(view)
    return b"%b,%b" % (shown[:-1], orjson.dumps(more)[1:])
