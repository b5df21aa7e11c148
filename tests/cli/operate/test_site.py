from contextlib import closing

import pytest

from cutcard.house.sites import site_store
from tests.support.clients.operator import Operator
from tests.support.house.casino import Casino
from tests.support.processes.command import cutcard

A, B, C = (f"https://{name}.example" for name in "abc")


def test_it_makes_a_house_and_takes_origins_either_way(tmp_path):
    house = "--database", f"sqlite:///{tmp_path / 'new' / 'house.db'}"
    assert "there is no database" in cutcard("site", "list", *house).err
    ran = cutcard("site", "add", "Zoë", "--origin", A, "--origin", f"{B}/", C, *house, "--json")
    [added] = ran.rows
    assert (added["name"], added["origins"]) == ("Zoë", [A, B, C])
    assert added.pop("key").startswith("site_")
    assert cutcard("site", "list", *house, "--json").rows == [[added]]


def test_each_change_reaches_a_running_server_and_its_log(tmp_path):
    with closing(Casino(tmp_path)) as casino:

        def site(*arguments):
            ran = cutcard("site", *arguments, "--database", casino.url)
            assert ran.status == 0, ran.err
            return ran.out.splitlines()[-1]

        def works(key):
            with casino.house.database.reading() as db:
                return site_store.identify(db, key) is not None

        assert site("list") == "No sites yet"
        assert works(first := site("add", "Lucky", "--origin", A))
        assert site("change", "LUCKY", "--origin", B, C) == f"Lucky (site 1): {B} {C}"
        assert site("change", "lucky", "--rename", "Lucky Star") == f"Lucky Star (site 1): {B} {C}"
        second = site("rotate", "lucky star")
        assert (works(first), works(second)) == (False, True)
        assert site("revoke", "Lucky Star") == f"Lucky Star (site 1, revoked): {B} {C}"
        assert not works(second)
        lines = Operator(casino).items("audit", site=1)
        assert [line["who"] for line in lines] == ["the command line"] * 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", "Lucky"], "give from 1 to 10 origins"),
        (["add", "Lucky", A], "put --origin before the origins"),
        (["add", "Lucky", "--origin", f"{A}/lobby"], f"give only its origin, {A}"),
        (["change", "Lucky"], "say what to change"),
        (["rotate", "Lucky"], 'there is no site called "Lucky"'),
    ],
)
def test_a_mistake_is_named(database_url, arguments, cause):
    ran = cutcard("site", *arguments, "--database", database_url)
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err
