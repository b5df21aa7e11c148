import pytest


@pytest.fixture
def friends(casino):
    return [casino.guest() for _ in range(3)]
