"""The plots of a par sheet, as SVG to stand inside a page."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from cutcard.maths.analysis import KindReturn
from cutcard.maths.side_bets import Returns

_INK, _HOUSE, _PLAYER = "#1d2430", "#35618f", "#c4622d"
_OUTCOME_COLOURS = (
    *("#dfe8f2", "#b7cbe2", "#8aabcf", "#5c88b8", "#35618f"),  # 17 to 21.
    *("#f0bf9b", "#c4622d", _INK),  # The two busts, and blackjack.
)
_WIDTH_INCHES = 7.2


@contextmanager
def _axes(height_inches: float) -> Iterator[Axes]:
    with rc_context(
        {
            "text.parse_math": False,
            "text.usetex": False,
            "svg.fonttype": "none",
            "svg.hashsalt": "cutcard",  # The same figures give the same file.
            "font.size": 8.5,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": "#8a93a0",
        }
    ):
        yield Figure((_WIDTH_INCHES, height_inches), layout="constrained").subplots()


def _svg(axes: Axes) -> str:
    text = io.StringIO()
    figure = axes.get_figure(root=True)
    assert figure is not None
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", metadata=no_metadata, transparent=True)
    svg = text.getvalue()
    # Group ids repeat from plot to plot, and nothing refers to them.
    return re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])


def profit_by_kind(kinds: Sequence[KindReturn]) -> str:
    shares = [kind.chance * kind.returns.ev for kind in kinds]
    with _axes(0.6 + 0.26 * len(kinds)) as axes:
        colours = [_PLAYER if share > 0 else _HOUSE for share in shares]
        bars = axes.barh([kind.id for kind in kinds], shares, color=colours, height=0.65)
        axes.bar_label(bars, [f"{share:+.3%}".replace("-", "−") for share in shares], padding=3)
        axes.axvline(0, color=_INK, linewidth=0.8)
        axes.invert_yaxis()
        axes.use_sticky_edges = False
        axes.margins(x=0.14)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        return _svg(axes)


def return_by_upcard(by_upcard: Mapping[str, Returns]) -> str:
    rtps = [returns.rtp for returns in by_upcard.values()]
    with _axes(1.9) as axes:
        colours = [_PLAYER if rtp > 1 else _HOUSE for rtp in rtps]
        # Bars run from break-even, so that their length is the edge.
        bars = axes.bar(list(by_upcard), [rtp - 1 for rtp in rtps], bottom=1, color=colours)
        axes.bar_label(bars, [f"{rtp:.1%}" for rtp in rtps], padding=2)
        axes.axhline(1, color=_INK, linewidth=0.8)
        axes.use_sticky_edges = False
        axes.margins(x=0.02, y=0.18)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set(xlabel="Up-card", ylabel="RTP")
        return _svg(axes)


def dealer_outcomes(dealer: Mapping[str, Mapping[str, float]]) -> str:
    outcomes = next(iter(dealer.values()))
    with _axes(2.3) as axes:
        below = [0.0] * len(dealer)
        for outcome, colour in zip(outcomes, _OUTCOME_COLOURS, strict=True):
            chances = [row[outcome] for row in dealer.values()]
            axes.bar(list(dealer), chances, bottom=below, color=colour, label=outcome, ec="white")
            below = [base + chance for base, chance in zip(below, chances, strict=True)]
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, reverse=True)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.margins(x=0.02)
        axes.set(xlabel="Up-card", ylim=(0, 1))
        return _svg(axes)
