import pytest

pytest.register_assert_rewrite("tests.support.casino", "tests.support.client")

from tests.support.house_fixtures import casino, fair_casino, player  # noqa: E402, F401
