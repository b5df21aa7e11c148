import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser.live_casino import LiveCasino, launch_chromium
from tests.support.browser.player import BrowserPlayer

DESKTOP = {"width": 1152, "height": 720}
QUICK = {"name": "cutcard:settings", "value": '{"turbo": true, "effects": false}'}


@pytest.fixture(scope="package")
def browser():
    """Not for the session: while Playwright runs, no other test could start an event loop."""
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def casino(tmp_path):
    casino = LiveCasino(tmp_path)
    casino.open()
    yield casino
    casino.close()


@pytest.fixture
def visit(browser, casino):
    """Opens a new browser profile. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def allowed():
        return casino.url, *casino.other_sites

    def visit(viewport=DESKTOP, touch=False, motion="reduce"):
        stored = {"origins": [{"origin": casino.url.rstrip("/"), "localStorage": [QUICK]}]}
        context = browser.new_context(
            viewport=viewport,
            has_touch=touch,
            is_mobile=touch,
            reduced_motion=motion,
            storage_state=stored,
        )
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda r: r.url.startswith(allowed()) or faults.append(r.url))
        context.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        return BrowserPlayer(context.new_page(), casino, touch)

    visit.faults = faults
    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def player(visit):
    return visit()
