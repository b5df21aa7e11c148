from tests.support.house_fixtures import admin, casino, fair_casino, player, race  # noqa: F401
