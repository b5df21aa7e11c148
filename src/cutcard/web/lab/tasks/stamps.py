"""Hashes of just what a figure depends on, by which the page knows when it must ask again."""

from hashlib import sha256

from cutcard.rules.game import MAIN, Game
from cutcard.rules.summary import TABLE_KEYS


def figures_stamp(game: Game, bet: str) -> str:
    if bet == MAIN:
        return _hash(game.model_dump_json(include=TABLE_KEYS - {"penetration"} | {"multipliers"}))
    return _hash(chances_stamp(game, bet) + game.side_bets[bet].model_dump_json())


def chances_stamp(game: Game, bet: str) -> str:
    """Of a side bet, whatever its odds."""
    side_bet = game.side_bets[bet]
    lines = [line.model_dump_json(exclude={"pays"}) for line in side_bet.lines]
    terms = side_bet.model_dump_json(include={"looks_at", "after_deal"})
    return _hash(f"{bet}{game.model_dump_json(include=TABLE_KEYS)}{terms}{lines}")


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]
