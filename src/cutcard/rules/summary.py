"""A game as programs are told of it, by `cutcard games --json` and the HTTP API.

Kept apart from the rule-file model, so that either can grow without breaking the other.
"""

from pydantic import BaseModel

from cutcard.rules import wording
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import MAIN, Game
from cutcard.rules.main_bet.wording import worded_lines
from cutcard.rules.multipliers import Multipliers
from cutcard.rules.odds import Odds
from cutcard.rules.side_bets import SideBet

_NAME_AND_LOOK = {"format", "id", "name", "code", "summary", "assumptions", "felt", "lobby_cards"}
# The rules of play. A new key is one of them unless it is set aside here.
TABLE_KEYS = Game.model_fields.keys() - _NAME_AND_LOOK - {"multipliers", "side_bets", "limits"}
# Those that a hand from a fresh shoe depends on, and so every exact figure.
FRESH_SHOE_KEYS = TABLE_KEYS - {"penetration", "seats"}
PLAIN_KEYS = {key for key in TABLE_KEYS if key != "lines" and not key.endswith("_when")}


class StakeLimits(BaseModel):
    min: int
    max: int
    step: int


class TableLimits(BaseModel):
    """In minor units."""

    bets: dict[str, StakeLimits]
    table_max: int
    chips: tuple[int, ...]


class PayLine(BaseModel):
    name: str
    pays: Odds


class MainBetLine(PayLine):
    when: str
    at_once: bool


class SideBetSummary(BaseModel):
    name: str
    label: str
    switch: str | None
    per: str
    after_deal: bool
    rules: list[str]
    paytable: str
    lines: list[PayLine]


class GameSummary(BaseModel):
    id: str
    name: str
    code: str | None
    summary: str | None
    version: str
    seats: int
    table: dict[str, bool | int | float | str]
    rules: list[str]
    lines: list[MainBetLine]
    assumptions: list[str]
    multipliers: Multipliers | None
    side_bets: dict[str, SideBetSummary]
    limits: TableLimits


def table_limits(game: Game) -> TableLimits:
    bets = {
        bet: StakeLimits(**game.bet_limits(bet).model_dump(), step=game.step(bet))
        for bet in (MAIN, *game.side_bets)
    }
    return TableLimits(bets=bets, table_max=game.limits.table_max, chips=game.limits.chips)


def summarise(file: RuleFile) -> GameSummary:
    game = file.game
    return GameSummary(
        id=game.id,
        name=game.name,
        code=game.code,
        summary=game.summary,
        version=file.version,
        seats=game.seats,
        table=game.model_dump(mode="json", include=PLAIN_KEYS),
        rules=list(wording.table_rules(game)),
        lines=[
            MainBetLine(name=line.name, pays=line.odds, when=line.hand, at_once=line.at_once)
            for line in worded_lines(game)
        ],
        assumptions=wording.assumptions(game),
        multipliers=game.multipliers,
        side_bets={id: summarise_side_bet(bet, game) for id, bet in game.side_bets.items()},
        limits=table_limits(game),
    )


def summarise_side_bet(bet: SideBet, game: Game | None = None) -> SideBetSummary:
    return SideBetSummary(
        name=bet.name,
        label=bet.label or bet.name,
        switch=bet.switch,
        per=bet.per,
        after_deal=bet.after_deal is not None,
        rules=wording.side_bet_rules(bet, game),
        paytable=bet.paytable,
        lines=[PayLine(name=line.name, pays=odds) for line, odds in bet.prizes],
    )
