"""One open lab serves all these tests, since its processes take seconds to start."""

from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from cutcard.web.server.settings import DEFAULTS
from cutcard.web.workers.lanes import LAB_EDITOR, LAB_JOBS, LAB_MAIN_BET, LAB_SIDE_BETS
from tests.browser.conftest import visit  # noqa: F401
from tests.support.browser.live_casino import LiveCasino, launch_chromium


@pytest.fixture(scope="module")
def browser():
    """While Playwright runs, the other tests here could not start an event loop."""
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def casino(tmp_path_factory):
    with (
        closing(LiveCasino(tmp_path_factory.mktemp("lab"))) as casino,
        pytest.MonkeyPatch.context() as patch,
    ):
        casino.settings = replace(DEFAULTS, open_lab=True)
        casino.open()
        # Lowered by the least, or the other processes of a test run would leave them no time.
        for lane in (LAB_EDITOR, LAB_SIDE_BETS, LAB_MAIN_BET, LAB_JOBS):
            assert lane.niceness >= 1
            patch.setattr(lane, "niceness", 1)
        yield casino
