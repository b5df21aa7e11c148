"""Figures that the house keeps are those of the code that is running."""

import pytest

from cutcard.house.office.result_cache import RETURNS, BetReturn, Returns

SOLVED = Returns({"main": BetReturn(0.99)}, [])


@pytest.mark.parametrize("kept_by", ["other code", "a release that did not say"])
def test_a_result_from_other_code_is_worked_out_again(casino, monkeypatch, kept_by):
    database, version = casino.house.database, casino.house.catalogue.files["classic"].version
    with database.writing() as db:
        assert RETURNS.claim(db, version, {})
        assert not RETURNS.claim(db, version, {})
        RETURNS.store(db, version, SOLVED)
        assert (RETURNS.find(db, version), RETURNS.claim(db, version, {})) == (SOLVED, False)

    if kept_by == "other code":
        monkeypatch.setattr("cutcard.house.office.result_cache.CODE_VERSION", "upgraded")
    else:
        casino.query("""UPDATE version_returns SET returns = '{"bets": {}, "warnings": []}'""")
    with database.writing() as db:
        assert (RETURNS.find(db, version), RETURNS.claim(db, version, {})) == (None, True)
