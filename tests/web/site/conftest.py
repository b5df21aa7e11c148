import pytest

from tests.support.clients.site import Site


@pytest.fixture
def site(casino):
    return Site(casino)


@pytest.fixture
def rival(casino):
    return Site(casino, "Rival", ["https://rival.example"])
