import pytest

from tests.support.browser.company import Company


@pytest.fixture
def company(casino):
    return Company(casino)
