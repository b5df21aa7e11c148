"""Looks over a page as an eye would, for anything covered, cut off or too small to press."""

from pathlib import Path

SCRIPT = (Path(__file__).parent / "layout.js").read_text()

SCREENS = {
    name: {"width": width, "height": height}
    for name, width, height in [
        ("small phone", 320, 568),
        ("phone", 390, 844),
        ("phone under the browser's bars", 390, 720),
        ("phone on its side", 844, 390),
        ("phone on its side under the browser's bar", 844, 340),
        ("tablet", 820, 1180),
        ("small desktop", 768, 504),
        ("large desktop", 1600, 878),
        ("desktop", 1152, 720),
    ]
}


def faults_of(page):
    """Sentences that name each fault."""
    return page.evaluate(SCRIPT)


def faults_at_each_size(page):
    faults = {}
    for name, size in SCREENS.items():
        page.set_viewport_size(size)
        faults[name] = faults_of(page)
    return {name: found for name, found in faults.items() if found}
