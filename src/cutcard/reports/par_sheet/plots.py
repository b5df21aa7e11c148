"""The plots of a par sheet."""

from collections.abc import Mapping, Sequence

from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.ticker import PercentFormatter

from cutcard.maths.hands import VALUES
from cutcard.maths.main_bet.analysis import KindReturn
from cutcard.maths.side_bets.analysis import Returns
from cutcard.reports.numbers import percent
from cutcard.reports.plotting import HOUSE, INK, PLAYER, new_axes, svg

_STANDING, _BUSTING = ("#dfe8f2", "#35618f"), ("#f0bf9b", "#c4622d")  # The ends of two ranges.


def profit_by_kind(kinds: Sequence[KindReturn]) -> str:
    shares = [kind.chance * kind.returns.ev for kind in kinds]
    with new_axes(0.6 + 0.26 * len(kinds)) as axes:
        colours = [PLAYER if share > 0 else HOUSE for share in shares]
        bars = axes.barh([kind.id for kind in kinds], shares, color=colours, height=0.65)
        labels = (
            "+" * (share > 0) + percent(share, kind.chance * kind.returns.ev_error, 3)
            for kind, share in zip(kinds, shares, strict=True)
        )
        axes.bar_label(bars, [label.replace("-", "−") for label in labels], padding=3)
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.invert_yaxis()
        axes.use_sticky_edges = False
        axes.margins(x=0.25)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        return svg(axes)


def return_by_upcard(by_upcard: Mapping[str, Returns], goes_by: str) -> str:
    rtps = [returns.rtp for returns in by_upcard.values()]
    names, decimals = [name.replace(" ", "\n") for name in by_upcard], int(len(rtps) <= VALUES)
    with new_axes(1.9) as axes:
        colours = [PLAYER if rtp > 1 else HOUSE for rtp in rtps]
        # Bars run from break-even, so that their length is the edge.
        bars = axes.bar(names, [rtp - 1 for rtp in rtps], bottom=1, color=colours)
        axes.bar_label(bars, [f"{rtp:.{decimals}%}" for rtp in rtps], padding=2)
        axes.axhline(1, color=INK, linewidth=0.8)
        axes.use_sticky_edges = False
        axes.margins(x=0.02, y=0.18)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set(xlabel=goes_by.capitalize(), ylabel="RTP")
        return svg(axes)


def dealer_outcomes(dealer: Mapping[str, Mapping[str, float]], shows: str) -> str:
    outcomes, names = next(iter(dealer.values())), [name.replace(" ", "\n") for name in dealer]
    busts = sum("bust" in outcome.split()[:2] for outcome in outcomes)
    colours = [*_shades(_STANDING, len(outcomes) - busts - 1), *_shades(_BUSTING, busts), INK]
    with new_axes(2.3) as axes:
        below = [0.0] * len(dealer)
        for outcome, colour in zip(outcomes, colours, strict=True):
            chances = [row[outcome] for row in dealer.values()]
            axes.bar(names, chances, bottom=below, color=colour, label=outcome, ec="white")
            below = [base + chance for base, chance in zip(below, chances, strict=True)]
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, reverse=True)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.margins(x=0.02)
        if len(names) > VALUES:
            axes.tick_params("x", labelsize=5.5)
        axes.set(xlabel=shows.capitalize(), ylim=(0, 1))
        return svg(axes)


def _shades(ends: tuple[str, str], count: int) -> list[str]:
    shade = LinearSegmentedColormap.from_list("", ends)
    return [to_hex(shade(place / (count - 1) if count > 1 else 1.0)) for place in range(count)]
