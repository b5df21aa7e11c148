"""The four figures that a bet is judged by."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from cutcard.maths.side_bets.analysis import Returns
from cutcard.reports.numbers import rounded
from cutcard.rules.odds import PUSH, Odds
from cutcard.web.lab.asks import Answer
from cutcard.web.lab.tasks.fragments import fragment


@dataclass(frozen=True)
class Headline:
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
        spread, rtp = returns.standard_deviation, f"RTP {returns.rtp:.2%}"
        return cls(-returns.ev, rtp, returns.hit_rate, spread, odds.profit, name)


def figures_answer(headline: Headline | None, detail: str) -> Answer:
    edge = headline and rounded(100 * headline.edge, 100 * headline.errors.get("edge", 0), 2)
    return {
        "edge": f"Edge {edge}%".replace("-", "−") if edge else "To be solved",
        "html": {"headline": fragment("headline", headline=headline), "detail": detail},
    }
