"""The audit passes an honest house, and names each kind of tampering."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import cache
from types import SimpleNamespace

import pytest

from cutcard.fairness.shuffle import shuffle_for_round
from cutcard.house.audit import audit, findings, queries, rounds
from cutcard.house.money import takings_store
from tests.support.house.busy_house import add_sites, fill
from tests.support.house.casino import Casino
from tests.support.processes.command import cutcard
from tests.support.rounds.rule_data import DATA
from tests.support.storage.databases import new_house, reword_views

RELEASES = sorted((DATA / "releases").glob("*.sql"))

FIRST = "(SELECT min(id) FROM rounds)"
ITS_STAKE = f"(SELECT min(id) FROM transfers WHERE round_id = {FIRST})"
WALLET = "(SELECT min(id) FROM accounts WHERE kind = 'wallet' AND mode = 'production')"
TABLES_OF = "SELECT id FROM tables WHERE game_id ="
OPEN_SHOE = f"(SELECT max(id) FROM shoes WHERE table_id IN ({TABLES_OF} 'break-the-house'))"
FED_ROUND = "(SELECT min(id) FROM site_feed WHERE kind = 'round')"
TAMPERING = {
    "a balance": (
        f"UPDATE accounts SET balance_minor = balance_minor + 1 WHERE id = {WALLET}",
        "balance",
        "FUN wallet: the balance is",
    ),
    "an entry": (
        f"UPDATE transfers SET amount_minor = 90 WHERE id = {ITS_STAKE}",
        "entries",
        "is a stake of 90 on main, but the replay gives 100",
    ),
    "an entry removed": (
        f"DELETE FROM transfers WHERE id = {ITS_STAKE}",
        "entries",
        "a stake of 100 on main was never booked",
    ),
    "an entry added": (
        "INSERT INTO transfers (kind, debit_account_id, credit_account_id, amount_minor, round_id,"
        " event_index, bet, created_at) SELECT 'return', credit_account_id, debit_account_id, 7,"
        f" round_id, 999, bet, created_at FROM transfers WHERE id = {ITS_STAKE}",
        "entries",
        "is a return of 7 on main, which the replay does not give",
    ),
    "an entry of no round": (
        f"UPDATE transfers SET round_id = NULL WHERE id = {ITS_STAKE}",
        "ledger",
        "it belongs to no stored round",
    ),
    "preview money let into production": (
        f"UPDATE transfers SET credit_account_id = {WALLET} WHERE credit_account_id ="
        " (SELECT id FROM accounts WHERE kind = 'wallet' AND mode = 'preview')"
        " AND kind = 'deposit'",
        "ledger",
        "it joins two currencies or modes",
    ),
    "an adjustment disguised": (
        "UPDATE transfers SET kind = 'deposit' WHERE kind = 'adjust-up'",
        "ledger",
        "deposit of 500: it is not between the accounts that its kind joins",
    ),
    "a player's seed": (
        f"UPDATE shoes SET client_seed = 'other' WHERE table_id IN ({TABLES_OF} 'bust-bonus')",
        "round",
        "but the seeds give",
    ),
    "an action": (
        f"UPDATE rounds SET actions = '[\"surrender\"]' WHERE id = {FIRST}",
        "round",
        "it cannot be played as stored",
    ),
    "a record that is not one": (
        f"UPDATE rounds SET view = x'5b5d' WHERE id = {FIRST}",
        "round",
        "its record is damaged",
    ),
    "bets that are not JSON": (
        f"UPDATE rounds SET bets = '[{{' WHERE id = {FIRST}",
        "round",
        "its record is damaged",
    ),
    "a round's player removed": (
        f"DELETE FROM round_players WHERE round_id = {FIRST}",
        "round",
        "it has no player",
    ),
    "a round given to another player": (
        f"UPDATE round_players SET player_id = 1 WHERE round_id = {FIRST}",
        "round",
        "it is at another player's table",
    ),
    "a round hidden from its player's history": (
        f"UPDATE round_players SET currency = 'EUR' WHERE round_id = {FIRST}",
        "round",
        "its player's record has another currency or end",
    ),
    "a shoe moved to another table": (
        f"UPDATE shoes SET table_id = ({TABLES_OF} 'quantum') WHERE id = {OPEN_SHOE}",
        "round",
        "its shoe is another table's",
    ),
    "a sheet of limits": (
        "UPDATE limit_sheets SET sheet = replace(sheet, '\"min\":100', '\"min\":500')",
        "round",
        "it cannot be played as stored",
    ),
    "a date that is not one": (
        f"UPDATE rounds SET created_at = 'soon' WHERE id = {FIRST}",
        "database",
        "the audit stopped early",
    ),
    "an engine that never was": (
        f"UPDATE rounds SET engine_version = 0 WHERE id = {FIRST}",
        "round",
        "engine 0, which there has never been",
    ),
    "the rules": (
        "UPDATE rule_versions SET source = replace(source, 'decks = 6', 'decks = 8')",
        "rules",
        "their text has been changed",
    ),
    "a shoe moved on": (
        f"UPDATE shoes SET cards_dealt = cards_dealt + 1 WHERE id = {OPEN_SHOE}",
        "shoe",
        "but its rounds come to",
    ),
    "a seed shown in mid-round": (
        f"UPDATE shoes SET retired_at = created_at WHERE id = {OPEN_SHOE}",
        "shoe",
        "is still open",
    ),
    "a seed used again": (
        "UPDATE players SET next_server_seed = (SELECT server_seed FROM shoes ORDER BY id LIMIT 1)",
        "shoe",
        "one server seed is there",
    ),
    "a Golden Chip": (
        "UPDATE chip_grants SET held = held + 1 WHERE held > 0",
        "golden-chips",
        "the grants have 2000 held, the ledger 1000",
    ),
    "a bet's takings": (
        "UPDATE bet_takings SET staked = 1 WHERE bet = 'players-pair'",
        "takings",
        "staked is 1, but the rounds give 200",
    ),
    "a player's takings": (
        "UPDATE player_takings SET rounds = 9 WHERE currency = 'EUR'",
        "takings",
        "EUR takings in classic: rounds is 9, but the ledger gives 1",
    ),
    "a site's takings": (
        "UPDATE site_takings SET staked = 1",
        "takings",
        "site 1's FUN takings of main in classic",
    ),
    "a site's takings given to another": (
        "UPDATE site_takings SET site_id = 2",
        "takings",
        "site 2's FUN takings of main in classic",
    ),
    "a guest given to a site": (
        "UPDATE players SET site_id = 1, site_player = 'x' WHERE id = 2",
        "ledger",
        "deposit of 100000: a site's player gets no gift and makes no deposit",
    ),
    "a player taken from a site": (
        "UPDATE players SET site_id = NULL WHERE site_id = 1",
        "ledger",
        "transfer-out of 700: its player is of no site",
    ),
    "a transfer in the feed": (
        "UPDATE site_feed SET amount_minor = -600 WHERE amount_minor = -700",
        "feed",
        "FUN in the feed: transfer-out comes to 600, but the ledger gives 700",
    ),
    "an adjustment left out of the feed": (
        "DELETE FROM site_feed WHERE kind = 'adjustment'",
        "feed",
        "adjust-down comes to 0, but the ledger gives 40",
    ),
    "a round's result in the feed": (
        f"UPDATE site_feed SET amount_minor = 7 WHERE id = {FED_ROUND}",
        "feed",
        "the feed has a net of 7, but the ledger gives",
    ),
    "a round left out of the feed": (
        f"DELETE FROM site_feed WHERE id = {FED_ROUND}",
        "feed",
        "the feed has it 0 times, and not 1",
    ),
    "a round fed twice": (
        "INSERT INTO site_feed (site_id, player_id, kind, currency, amount_minor, reference,"
        " created_at) SELECT site_id, player_id, kind, currency, 0, reference, created_at"
        f" FROM site_feed WHERE id = {FED_ROUND}",
        "feed",
        "the feed has it 2 times, and not 1",
    ),
    "an entry fed to another site": (
        f"UPDATE site_feed SET site_id = 2 WHERE id = {FED_ROUND}",
        "feed",
        "of site 2's feed: its player is not that site's",
    ),
    "an entry of a new kind": (
        f"UPDATE site_feed SET kind = 'bonus' WHERE id = {FED_ROUND}",
        "feed",
        "it is of no known kind",
    ),
    "a gap in the feed": (
        "UPDATE site_feed SET number = NULL WHERE number = 2",
        "feed",
        "numbered entries run from 1 to",
    ),
}
FOUND_IN_SQL = ["a balance", "an entry", "an entry of no round", "a player's takings"]
FOUND_IN_SQL += ["a guest given to a site", "a transfer in the feed", "a round fed twice"]


@pytest.fixture(scope="module")
def house_in(tmp_path_factory):
    """One house for each database, made when it is first asked for."""
    with ExitStack() as stack:

        @cache
        def house_in(kind):
            directory = tmp_path_factory.mktemp("audit")
            url = stack.enter_context(new_house(kind, directory))
            casino = stack.enter_context(closing(Casino(directory, url=url)))
            made = fill(casino)
            at_a_site = add_sites(casino, made.admin)
            with casino.house.database.writing() as db:
                takings_store.post(db)
            made.player.play()  # So that some takings are posted, and some are not.
            at_a_site.play()
            return SimpleNamespace(casino=casino, **vars(made))

        yield house_in


@pytest.fixture
def house(house_in, database_kind):
    return house_in(database_kind)


@contextmanager
def tampered(house, *statements):
    """As the database's owner could, triggers and all. It is rolled back afterwards."""
    with house.casino.house.database.writing() as db:
        if db.dialect.name == "postgresql":
            db.exec_driver_sql("SET LOCAL session_replication_role = replica")
        else:
            triggers = db.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'trigger'")
            for (name,) in triggers.all():
                db.exec_driver_sql(f"DROP TRIGGER {name}")
        for statement in statements:
            if callable(statement):
                statement(db)
            else:
                assert db.exec_driver_sql(statement).rowcount, statement
        yield SimpleNamespace(reading=lambda: nullcontext(db), check_intact=lambda thorough: None)
        db.rollback()


def named(found, check):
    return "\n".join(f"{p.subject}: {p.detail}" for p in found.problems if p.check == check)


def change_a_card(round):
    card = round["dealer"]["cards"][0]
    other = card[0] + ("s" if card[1] != "s" else "h")
    return lambda db: reword_views(db, f'"{card}"', f'"{other}"', round["id"])


def test_an_honest_house_passes_and_is_left_as_it_was(house, monkeypatch):
    monkeypatch.setattr(queries, "ROWS_A_PAGE", 2)  # So that shoes straddle pages.
    with house.casino.unchanged():
        ran = cutcard("audit", "--database", house.casino.url, "--json")
    [report] = ran.rows
    assert (ran.status, report["ok"], report["problems"]) == (0, True, [])
    for table in ("rounds", "shoes", "transfers", "accounts"):
        assert [(report[table],)] == house.casino.query(f"SELECT count(*) FROM {table}")


@pytest.mark.parametrize(
    ("kind", "what"),
    [("sqlite", what) for what in TAMPERING] + [("postgresql", what) for what in FOUND_IN_SQL],
)
def test_tampering_is_named(house_in, kind, what):
    statement, check, words = TAMPERING[what]
    with tampered(house_in(kind), statement) as database:
        assert words in named(audit(database), check)


@pytest.mark.databases("sqlite")
def test_a_changed_card_is_named_with_its_round(house):
    round = house.played[1]
    with tampered(house, change_a_card(round)) as database:
        [problem] = audit(database).problems
    assert problem.subject == f"round {round['id']}"
    assert problem.detail.endswith(f"but the seeds give {round['dealer']['cards'][0]}")


@pytest.mark.databases("sqlite")
def test_an_older_engine_excuses_other_play_but_no_card_or_entry(house, monkeypatch):
    def reworded(db):
        reword_views(db, '"why":"', '"why":"x', house.played[0]["id"])

    with tampered(house, reworded) as database:
        assert "but the replay gives" in named(audit(database), "round")
        monkeypatch.setattr(rounds, "ENGINE_VERSION", rounds.ENGINE_VERSION + 1)
        found = audit(database)
    assert (found.ok, found.older_engine_rounds) == (True, 1)
    with tampered(house, change_a_card(house.played[1]), TAMPERING["an entry"][0]) as database:
        assert {"round", "entries"} <= audit(database).counts.keys()


def test_it_sees_one_moment_of_a_house_in_play(house):
    before, played = house.casino.query("SELECT count(*) FROM rounds"), []

    def shuffler(*arguments):
        if not played:
            played.append(house.casino.guest().play())
        return shuffle_for_round(*arguments)

    found = audit(house.casino.house.database, shuffler)
    assert played
    assert (found.problems, [(found.rounds,)]) == ([], before)


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "house.db")) as db:
        db.executescript(request.param.read_text(encoding="utf-8"))
    return tmp_path / "house.db"


def test_a_released_database_passes_before_and_after_it_is_migrated(released):
    stored = released.read_bytes()
    ran = cutcard("audit", "--database", f"sqlite:///{released}")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "Everything reconciles.")
    assert released.read_bytes() == stored
    with closing(Casino(released.parent)) as casino:
        assert audit(casino.house.database).ok


def test_the_command_fails_and_names_only_so_many(released, monkeypatch):
    monkeypatch.setattr(findings, "MOST_NAMED", 2)
    with closing(sqlite3.connect(released)) as db, db:
        db.execute("UPDATE shoes SET client_seed = 'other'")
    ran = cutcard("audit", "--database", f"sqlite:///{released}")
    assert ran.status == 1
    assert sum("but the seeds give" in line for line in ran.out.splitlines()) == 2
    assert "more of the same kinds" in ran.out
    assert "The audit FAILED" in ran.out


@pytest.mark.parametrize(
    ("contents", "words"),
    [(None, "there is no database at"), (b"", "is empty"), (b"x" * 999, "not a database")],
)
def test_what_is_not_a_house_does_not_pass(tmp_path, contents, words):
    path = tmp_path / "house.db"
    if contents is not None:
        path.write_bytes(contents)
    ran = cutcard("audit", "--database", f"sqlite:///{path}", "--json")
    assert (ran.status, ran.out, path.exists()) == (1, "", contents is not None)
    assert words in ran.err
