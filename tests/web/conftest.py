from tests.support.house_fixtures import admin, casino, fair_casino, idle_analyst, player, race  # noqa: F401
