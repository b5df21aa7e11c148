from contextlib import ExitStack
from functools import cache

import pytest

from tests.support.browser.engines import ENGINES
from tests.support.browser.layout import SCREENS
from tests.support.browser.watched_casino import WatchedCasino
from tests.support.browser.webdriver_player import WebDriverPlayer


@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    """Starts each engine once. Tests still share no storage, since each casino has its own port."""
    with ExitStack() as running:
        yield cache(
            lambda name: running.enter_context(ENGINES[name](tmp_path_factory.mktemp(name)))
        )


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def casino(tmp_path):
    casino = WatchedCasino(tmp_path)
    casino.open()
    yield casino
    casino.close()


@pytest.fixture
def visit(browser, casino, engine):
    """An error on any page fails the test."""
    drivers = []

    def visit(viewport=SCREENS["desktop"], engine=engine):
        drivers.append(browser(engine))
        return WebDriverPlayer(drivers[-1], casino).resize(viewport)

    yield visit
    for driver in drivers:
        driver.get("about:blank")
    assert casino.faults == []
