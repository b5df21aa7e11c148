"""A page can need a second connection while it holds one, and PostgreSQL's are few."""

import pytest

from cutcard.house.storage.backends.postgresql import MOST_CONNECTIONS


@pytest.mark.databases("postgresql")
@pytest.mark.usefixtures("no_studies")
def test_a_burst_of_pages_does_not_wait_on_its_own_connections(admin, race):
    version = admin.newest("classic")
    for path in (f"versions/{version}", "limits/FUN?rounds=1000", "preview/FUN"):
        admin.page(page := f"games/classic/{path}")  # Its route is built on first use.
        pages = race(lambda *_, page=page: admin.page(page), 2 * MOST_CONNECTIONS)
        assert {each.status_code for each in pages} == {200}, path
