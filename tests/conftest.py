"""Runs the tests of storage and of the API once on each database."""

import gc
import os
import re

import pytest
from threadpoolctl import threadpool_limits

from tests.support.storage.databases import DATABASES, new_house
from tests.support.storage.postgres import SHARED_DIRECTORY, Cluster

ON_EVERY_DATABASE = re.compile(r"tests/(house|faults|web(?!/office|/lab))/")
EVERYWHERE = "CUTCARD_TEST_EVERY_DATABASE"  # Set, it takes in the other folders too.


def pytest_configure(config):
    config.addinivalue_line("markers", "databases(*kinds): which databases a test runs on")
    if not hasattr(config, "workerinput"):
        cluster = Cluster()  # The one PostgreSQL of this run. It starts if a test asks for it.
        os.environ[SHARED_DIRECTORY] = str(cluster.directory)
        config.add_cleanup(cluster.remove)


def pytest_itemcollected(item):
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")


def pytest_collection_finish():
    threadpool_limits(1, "blas")  # Its idle threads spin, on cores that other tests are using.
    gc.freeze()  # Or each full collection walks every module and every test.


def pytest_generate_tests(metafunc):
    if "database_kind" in metafunc.fixturenames:
        test = metafunc.definition
        if marker := test.get_closest_marker("databases"):
            metafunc.parametrize("database_kind", marker.args)
        elif ON_EVERY_DATABASE.match(test.nodeid) or os.environ.get(EVERYWHERE):
            metafunc.parametrize("database_kind", DATABASES)


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture
def database_url(database_kind, tmp_path):
    with new_house(database_kind, tmp_path) as url:
        yield url
