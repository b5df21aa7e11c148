"""Looks over a page as an eye would, for anything covered, cut off or too small to press."""

from pathlib import Path

_SCRIPT = (Path(__file__).parent / "layout.js").read_text()


def faults_of(page):
    """Sentences that name each fault, once everything has come to rest."""
    return page.evaluate(_SCRIPT)
