from tests.support.house.fixtures import admin, casino, fair_casino, no_studies, player, race  # noqa: F401
