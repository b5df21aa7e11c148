from tests.support.house_fixtures import casino, fair_casino, player  # noqa: F401
