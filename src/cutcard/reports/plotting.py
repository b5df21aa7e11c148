"""The look of every plot, and its SVG to stand inside a page."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, HOUSE, PLAYER = "#1d2430", "#35618f", "#c4622d"
_WIDTH_INCHES = 7.2


@contextmanager
def new_axes(height_inches: float) -> Iterator[Axes]:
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


def svg(axes: Axes) -> str:
    text = io.StringIO()
    figure = axes.get_figure(root=True)
    assert figure is not None
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", metadata=no_metadata, transparent=True)
    whole = text.getvalue()
    # Group ids repeat from plot to plot, and nothing refers to them.
    return re.sub(r'<g id="[^"]*"', "<g", whole[whole.index("<svg") :])


def without_styles(plot: str) -> str:
    """With attributes in their place, for a served page, whose policy forbids inline styles."""

    def as_attributes(tag: re.Match[str]) -> str:
        pairs = re.findall(r"([\w-]+): ([^;]+)", tag[2])
        return " ".join([tag[1], *(f'{name}="{value}"' for name, value in pairs)])

    bare = re.sub(r"<style.*?</style>", "", plot, flags=re.DOTALL)
    return re.sub(r'(<[^<>]*?) style="([^"]*)"', as_attributes, bare)
