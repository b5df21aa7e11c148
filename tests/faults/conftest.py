from tests.support.house.fixtures import casino, fair_casino, player  # noqa: F401
