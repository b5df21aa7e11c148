"""Table limits. They bind each player's bets; doubles, splits and insurance come on top."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from cutcard.engine.bets import Bet, describe
from cutcard.engine.legality import Offer
from cutcard.rules.errors import Refusal, RuleError
from cutcard.rules.game import INSURANCE, MAIN, Game


def check_limits(game: Game, bets: Sequence[Bet]) -> None:
    for bet in _bound(bets):
        limits, name = game.bet_limits(bet.bet), describe(game, bet)
        if bet.amount < limits.min:
            raise Refusal("below-limit", f"{name} must be at least {{min}}", min=limits.min)
        if bet.amount > limits.max:
            raise Refusal("above-limit", f"{name} can be at most {{max}}", max=limits.max)
    if any(_room(game, bets, player) < 0 for player in {bet.player for bet in bets}):
        raise Refusal(
            "above-table-limit",
            "your bets on this table can come to at most {max}",
            max=game.limits.table_max,
        )


def within_limits(game: Game, bets: Sequence[Bet], offers: Iterable[Offer]) -> tuple[Offer, ...]:
    """The offers that the limits leave open, each with the most that will be accepted."""
    narrowed, owners = [], {bet.seat: bet.player for bet in bets}
    for offer in offers:
        limits = game.bet_limits(offer.bet)
        most = min(offer.max or limits.max, limits.max, _room(game, bets, owners[offer.seat]))
        most -= most % game.step(offer.bet)
        if most >= limits.min:
            narrowed.append(replace(offer, max=most))
    return tuple(narrowed)


def check_playable(game: Game, path: str | Path) -> None:
    """Refuses to serve a bet whose limits hold no stake that could be paid without rounding."""
    for bet in (MAIN, *game.side_bets):
        limits, step = game.bet_limits(bet), game.step(bet)
        if limits.max - limits.max % step < limits.min:
            key = "limits.main" if bet == MAIN else f"side_bets.{bet}.limits"
            raise RuleError(
                f"{path}: {key}: stakes go in steps of {step}, and none lies from {limits.min} to "
                f"{limits.max}; use multiples of {step}"
            )


def _bound(bets: Sequence[Bet]) -> list[Bet]:
    return [bet for bet in bets if bet.bet != INSURANCE]


def _room(game: Game, bets: Sequence[Bet], player: int) -> int:
    return game.limits.table_max - sum(bet.amount for bet in _bound(bets) if bet.player == player)
