"""What the tasks' answers are made of: pieces of the page, a bet's headline, and its stamp."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import PurePath
from typing import Any, Self

from cutcard.house.stamps import stamp_of
from cutcard.maths.side_bets.analysis import Returns
from cutcard.reports import numbers
from cutcard.reports.html import environment_of
from cutcard.rules import wording
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import MAIN, Game
from cutcard.rules.odds import PUSH, Odds
from cutcard.rules.summary import FRESH_SHOE_KEYS, TABLE_KEYS

Answer = dict[str, Any]  # JSON, for the page.


def _sampled(value: float, error: float, decimals: int, is_share: bool) -> str:
    write = numbers.percent if is_share else numbers.number
    return write(value, error, decimals).replace("-", "−")


_environment = environment_of("cutcard.web")
_environment.globals.update(wording=wording)
_environment.filters |= {"zip": zip, "sampled": _sampled}
_environment.filters["sentence"] = lambda words: words[:1].upper() + words[1:]


def fragment(template: str, **values: object) -> str:
    return _environment.get_template(f"lab/{template}.html").render(values)


def macros(template: str, **values: object) -> Any:
    return _environment.get_template(f"lab/{template}.html").make_module(values)


@dataclass(frozen=True)
class Headline:
    """The four figures that a bet is judged by."""

    edge: float
    edge_means: str
    hit_rate: float
    volatility: float  # The standard deviation, in stakes.
    top_prize: Fraction  # Profit, in stakes.
    top_prize_for: str
    errors: dict[str, float] = field(default_factory=dict)  # Of any figure above that is sampled.

    @classmethod
    def of(cls, returns: Returns) -> Self:
        wins = [line for line in returns.lines if line.probability and line.odds > PUSH]
        top = max(wins, key=lambda line: line.odds, default=None)
        odds, name = (top.odds, top.name) if top else (Odds(Fraction()), "No line can win")
        spread = returns.standard_deviation
        rtp = f"RTP {numbers.percent(returns.rtp, returns.ev_error, 2)}"
        errors = {"edge": returns.ev_error, "hit_rate": returns.hit_rate_error}
        errors["volatility"] = returns.standard_deviation_error
        return cls(-returns.ev, rtp, returns.hit_rate, spread, odds.profit, name, errors)


def figures_answer(headline: Headline | None, detail: str) -> Answer:
    edge = headline and numbers.rounded(
        100 * headline.edge, 100 * headline.errors.get("edge", 0), 2
    )
    return {
        "edge": f"Edge {edge}%".replace("-", "−") if edge else "To be solved",
        "html": {"headline": fragment("headline", headline=headline), "detail": detail},
    }


def file_answer(rules: RuleFile, ending: str, content: bytes) -> Answer:
    """For the page to save, under the draft's name."""
    return {"name": f"{PurePath(rules.name).stem}-{ending}", "content": b64encode(content).decode()}


def figures_stamp(game: Game, bet: str, odds: Mapping[str, Odds] | None = None) -> str:
    """Of just what a bet's figures depend on, so that the page can mark stale ones.

    With `odds`, by line, the stamp that a side bet would have if it paid those.
    """
    if bet == MAIN:
        keys = FRESH_SHOE_KEYS | {"multipliers"}
        return stamp_of(
            game.model_dump_json(include=keys, exclude={"multipliers": {"assumptions"}})
        )
    side_bet = game.side_bets[bet]
    terms = side_bet.model_dump_json(exclude={"lines": {"__all__": {"pays"}}})
    pays = [odds[line.name] if odds else line.odds(side_bet.paytable) for line in side_bet.lines]
    play = figures_stamp(game, MAIN) if side_bet.depends_on_play else None
    table = game.model_dump_json(include=TABLE_KEYS)
    return stamp_of(bet, table, play, terms, list(map(str, pays)))
