from tests.support.house.fixtures import admin, casino, fair_casino, player, race  # noqa: F401
