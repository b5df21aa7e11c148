import pytest

from cutcard.house.auth.passwords import MEMORY_SETTING
from tests.support.house.fixtures import admin, casino, no_studies, player, race  # noqa: F401


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setenv(MEMORY_SETTING, "32")
