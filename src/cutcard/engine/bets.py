"""Bets, and the checks that any table makes on them, whatever its limits."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import not_
from typing import Annotated

from pydantic import Field

from cutcard.rules.errors import Refusal, listed, quoted
from cutcard.rules.game import INSURANCE, MAIN, Game

MAX_STAKE_MINOR = 10**18
ALONE = 0  # The one player of a private round. Those of a shared round are numbered from 1.

# Most rounds have one player and nothing free, and are written without a word of either.
IF_ANY = Field(exclude_if=not_)
PlayerNumber = Annotated[int, IF_ANY]


@dataclass(frozen=True)
class Bet:
    """`bet` is `main` or a side bet's id; a bet made once a round has no seat."""

    bet: str
    amount: int
    seat: int | None = None
    player: PlayerNumber = ALONE


def bet_key(seat: int | None, bet: str) -> str:
    """`1/main`, or `dealers-pair`."""
    return bet if seat is None else f"{seat}/{bet}"


def describe(game: Game, bet: Bet) -> str:
    name = "the main bet" if bet.bet == MAIN else game.bet_name(bet.bet)
    return name if bet.seat is None else f"{name} on seat {bet.seat}"


def seat_refusal(game: Game, seat: object) -> Refusal | None:
    if type(seat) is not int or seat not in game.seat_numbers:
        seats = f"seats are 1 to {game.seats}" if game.seats > 1 else "the only seat is 1"
        return Refusal("no-such-seat", f"{seats}, not {quoted(seat)}")
    return None


def stake_refusal(game: Game, bet: Bet) -> Refusal | None:
    name = describe(game, bet)
    if type(bet.amount) is not int or bet.amount <= 0:
        return Refusal(
            "bad-stake",
            f"a stake is a positive whole number of minor units; {name} is {quoted(bet.amount)}",
        )
    if bet.amount > MAX_STAKE_MINOR:
        return Refusal("bad-stake", f"{name} is larger than any table takes")
    if bet.amount % (step := game.step(bet.bet)):
        return Refusal(
            "stake-needs-rounding",
            f"{name} must be a multiple of {{step}}, so that no payout needs rounding",
            step=step,
        )
    return None


def opening_bets(game: Game, bets: Iterable[Bet]) -> tuple[Bet, ...]:
    """The bets in the order the dealer takes them, or a `Refusal`."""
    placed: dict[tuple[int | None, str, int], Bet] = {}
    owners: dict[int | None, int] = {}
    for bet in bets:
        if refusal := _offer_refusal(game, bet) or stake_refusal(game, bet):
            raise refusal
        if bet.seat and owners.setdefault(bet.seat, bet.player) != bet.player:
            raise not_your_seat(bet.seat)
        if (key := (bet.seat, bet.bet, bet.player)) in placed:
            raise Refusal("bet-named-twice", f"{describe(game, bet)} is named twice")
        placed[key] = bet
    occupied = {seat: player for seat, bet, player in placed if bet == MAIN}
    if empty := [seat for seat in owners if seat not in occupied]:
        raise no_main_bet(empty[0])
    players = {bet.player for bet in placed.values()}
    if not players or players - {*occupied.values()}:
        raise Refusal("no-main-bet", "a round needs a main bet on at least one seat")
    if ALONE in players and len(players) > 1:
        raise Refusal("no-such-player", "when one bet names its player, every bet must")
    order = [MAIN, *game.side_bets]
    return tuple(
        sorted(placed.values(), key=lambda bet: (bet.seat or 0, order.index(bet.bet), bet.player))
    )


def not_your_seat(seat: int) -> Refusal:
    return Refusal("not-your-seat", f"seat {seat} is not yours")


def no_main_bet(seat: int | None) -> Refusal:
    return Refusal("no-main-bet", f"seat {seat} has no main bet")


def _offer_refusal(game: Game, bet: Bet) -> Refusal | None:
    if bet.bet == INSURANCE or bet.bet in game.after_deal_bets:
        return Refusal("bet-too-early", f"{game.bet_name(bet.bet)} is placed only after the deal")
    if bet.bet != MAIN and bet.bet not in game.side_bets:
        offered = listed([MAIN, *game.side_bets], "and")
        return Refusal("no-such-bet", f"this table has no bet {quoted(bet.bet)}, only {offered}")
    if bet.bet != MAIN and game.side_bets[bet.bet].per == "round":
        if bet.seat is not None:
            return Refusal("bet-has-no-seat", f"{bet.bet} is made once a round; give it no seat")
        return None
    if bet.seat is None:
        return Refusal("bet-needs-seat", f"{describe(game, bet)} needs a seat")
    return seat_refusal(game, bet.seat)
