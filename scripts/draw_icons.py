"""Draws the installed app's icons from static/icon.svg: `python -m scripts.draw_icons`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser.live_casino import launch_chromium

STATIC = Path(__file__).parent.parent / "src/cutcard/web/static"
# The share of its width that the picture takes. One that takes less is filled out with its own
# green, for the system to cut to shape: Android keeps only a circle of 80% for certain.
ICONS = {"icon-192": 1, "icon-512": 1, "apple-180": 0.9, "maskable-512": 0.72}
FIT = """(svg, share) => {
    document.body.style.margin = 0;
    svg.style = `position: fixed; inset: 0; width: 100%; height: 100%; scale: ${share}`;
    if (share < 1) document.body.style.background = svg.querySelector("rect").getAttribute("fill");
}"""

with sync_playwright() as playwright:
    browser = launch_chromium(playwright)
    for name, share in ICONS.items():
        size = int(name.partition("-")[2])
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content((STATIC / "icon.svg").read_text("utf-8"))
        page.locator("svg").evaluate(FIT, share)
        page.screenshot(path=STATIC / f"app/{name}.png", omit_background=True)
