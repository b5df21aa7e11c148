"""What the house tells a player. Money is in minor units."""

from dataclasses import dataclass, replace

import orjson

from cutcard.engine.view import View
from cutcard.fairness.seeds import commitment
from cutcard.house.games.limits import within_limits
from cutcard.house.tables.idempotency import Receipt
from cutcard.house.tables.round_store import view_json
from cutcard.house.tables.seats import Seat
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
    """What the house adds to the view of a round."""

    id: str
    game: str
    game_version: str
    step: int
    currency: str
    balance: int
    next_commitment: str
    shoe: ShoeReply
    voided: bool


@dataclass(frozen=True)
class RoundReply(Standing, View):
    pass


def receipt_for(seat: Seat) -> Receipt:
    stored, wallet, shoe, next_server_seed, _ = seat
    next_commitment = commitment(next_server_seed)
    return Receipt(wallet.balance_minor, next_commitment, [stored.id], stored.step, shoe.retired)


def round_reply(game: Game, seat: Seat, receipt: Receipt) -> bytes:
    """A `RoundReply` in JSON. Whatever changes after the round's step comes from the receipt."""
    stored, seeds = seat.round, seat.shoe.seeds
    view, shown = stored.view, stored.shown.json
    if view.offers and (offers := within_limits(game, view.bets, view.offers)) != view.offers:
        shown = view_json(replace(view, offers=offers))
    standing = Standing(
        id=stored.id,
        game=stored.game_id,
        game_version=stored.rule_version,
        step=stored.step,
        currency=stored.currency,
        balance=receipt.balance_minor,
        next_commitment=receipt.next_commitment,
        voided=stored.voided,
        shoe=ShoeReply(
            commitment=commitment(seeds.server),
            client_seed=seeds.client,
            server_seed=seeds.server.hex() if receipt.shoe_retired else None,
            rounds_before=stored.rounds_before,
            size=game.shoe_size,
            cut_card=game.cut_card,
            cards_dealt=stored.cards_before + stored.cards_dealt,
        ),
    )
    # Two objects as one, since the view has been written already.
    return b"%b,%b" % (shown[:-1], orjson.dumps(standing)[1:])
