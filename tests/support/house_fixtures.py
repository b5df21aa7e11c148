"""Fixtures for the tests of the house and of the API."""

from contextlib import closing

import pytest

from tests.support.casino import Casino
from tests.support.office_client import Operator


@pytest.fixture
def casino(tmp_path):
    """Deals only what the test stacks."""
    with closing(Casino.stacked(tmp_path)) as casino:
        yield casino


@pytest.fixture
def player(casino):
    return casino.guest()


@pytest.fixture
def admin(casino):
    return Operator(casino)


@pytest.fixture
def fair_casino(tmp_path_factory):
    """Shuffles as the shipped server does."""
    with closing(Casino(tmp_path_factory.mktemp("fair"))) as casino:
        yield casino
