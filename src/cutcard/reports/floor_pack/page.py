"""A floor pack as one HTML file that needs nothing else."""

from base64 import b64encode
from importlib.resources import files

from cutcard.reports.floor_pack.document import Drawing, FloorPack
from cutcard.reports.floor_pack.drawings import drawn
from cutcard.reports.html import rendered
from cutcard.reports.plotting import svg

_WEIGHTS = {400: "Regular", 700: "SemiBold"}


def render_page(pack: FloorPack) -> bytes:
    fonts = {weight: _font(name) for weight, name in _WEIGHTS.items()}
    return rendered("floor_pack/page.html", pack=pack, fonts=fonts, svg=_svg)


def _font(weight: str) -> str:
    """The table's own type goes with the page, so that a rack card fits wherever it is printed."""
    font = files("fontpkg_barlow_semi_condensed") / "files" / f"BarlowSemiCondensed-{weight}.ttf"
    return b64encode(font.read_bytes()).decode()


def _svg(drawing: Drawing) -> str:
    with drawn(drawing) as axes:
        return svg(axes)
