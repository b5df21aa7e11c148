"""The four figures that a bet is judged by."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from cutcard.maths.side_bets import Returns
from cutcard.rules.odds import PUSH, Odds
from cutcard.web.lab.messages import Answer
from cutcard.web.lab.tasks.fragments import fragment


@dataclass(frozen=True)
class Headline:
    edge: float
    edge_means: str
    hit_rate: float
    volatility: float  # The standard deviation, in stakes.
    top_prize: Fraction  # Profit, in stakes.
    top_prize_for: str

    @classmethod
    def of(cls, returns: Returns) -> Self:
        wins = [line for line in returns.lines if line.probability and line.odds > PUSH]
        top = max(wins, key=lambda line: line.odds, default=None)
        odds, name = (top.odds, top.name) if top else (Odds(Fraction()), "No line can win")
        spread, rtp = returns.standard_deviation, f"RTP {returns.rtp:.2%}"
        return cls(-returns.ev, rtp, returns.hit_rate, spread, odds.profit, name)


def figures_answer(headline: Headline | None, detail: str) -> Answer:
    return {
        "edge": f"Edge {headline.edge:z.2%}".replace("-", "−") if headline else "To be solved",
        "html": {"headline": fragment("headline", headline=headline), "detail": detail},
    }
