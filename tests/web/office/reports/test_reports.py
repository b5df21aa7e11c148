import csv
import html
import io
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from math import comb, floor

import pytest
from openpyxl import load_workbook

from cutcard.house.audit import audit
from cutcard.house.money import takings_store
from cutcard.house.office.result_cache import SURVEYS
from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.studies.exposure.survey.results import Survey
from cutcard.studies.return_bands import Theory
from tests.support.clients.operator import PASSWORD, Operator, words
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import LOSS, WIN, Casino
from tests.support.house.surveys import PAIRS, shelve_survey
from tests.support.rounds.rule_data import DATA
from tests.support.storage.databases import on_every_database

pytestmark = pytest.mark.usefixtures("no_studies")

PAIR = "Ts 9d Th 8c 2s 2d"  # Wins the main bet too.
WITH_PAIR = [main(1000), {"seat": 1, "bet": "pair", "amount": 100}]
LATE = """
max_split_hands = 1
[side_bets.bust]
name = "Bust"
looks_at = "dealer-hand"
after_deal = { max_times_main_bet = 1 }
lines = [{ name = "Bust", pays = "1:1", when = { bust = true } }]
"""
NAMES = ["=1+1", "+SUM(A1)", "-2", "@home", 'Zoë, "Z"', "007", "x\uffff"]


def played(casino, player, shoe, game="classic", bets=None, **fields):
    return player.finish(casino.deal(player, shoe, game, bets, **fields))


def report(operator, by, *figures, **scope):
    by = by.split()
    lines = operator.read("reports/takings", by=by, **scope)
    return [tuple(line[name] for name in (*by, *figures)) for line in lines]


def balance_of(casino, kind):
    """Of a house account in production, from the ledger alone."""
    ((balance,),) = casino.query(
        "SELECT sum(CASE accounts.id WHEN credit_account_id THEN 1 ELSE -1 END * amount_minor) "
        "FROM transfers JOIN accounts ON accounts.id IN (credit_account_id, debit_account_id) "
        "LEFT JOIN rounds ON rounds.id = round_id "
        "WHERE accounts.kind = ? AND accounts.mode = 'production' AND finished_at IS NOT NULL",
        kind,
    )
    return balance


def on_day(monkeypatch, day):
    monkeypatch.setattr(takings_store, "now", lambda: datetime(2030, 1, day, 23, 59, tzinfo=UTC))


def points(page, line):
    """Of the plot, where y grows downwards."""
    drawn = re.search(f'class="{line}" points="(.*?)"', page.text)[1]
    return [tuple(map(float, point.split(","))) for point in drawn.split()]


@pytest.fixture
def pairs(casino):
    casino.restart(pairs=PAIRS)
    shelve_survey(casino.house, "pairs")


@pytest.mark.parametrize("lines_a_posting", [1, 3, 64])
@on_every_database
def test_takings_by_day_game_bet_and_currency(casino, admin, player, monkeypatch, lines_a_posting):
    monkeypatch.setattr(takings_store, "LINES_A_POSTING", lines_a_posting)
    casino.restart(pairs=PAIRS)
    admin.release("classic", "JPY")
    on_day(monkeypatch, 1)
    played(casino, player, PAIR, "pairs", WITH_PAIR)
    played(casino, player, LOSS, "pairs", WITH_PAIR)
    on_day(monkeypatch, 2)
    played(casino, player, LOSS, bets=[main(300)])
    played(casino, player, WIN, bets=[main(500)], currency="JPY")
    casino.deal(player, WIN)  # Still open.

    figures = "currency", "rounds", "staked", "returned", "gross_win"
    assert report(admin, "day", *figures) == [
        ("2030-01-01", "FUN", 2, 2200, 3200, -1000),
        ("2030-01-02", "FUN", 1, 300, 0, 300),
        ("2030-01-02", "JPY", 1, 500, 1000, -500),
    ]
    assert report(admin, "game bet", "rounds", "gross_win", currency="fun") == [
        ("classic", "main", 1, 300),
        ("pairs", "main", 2, 0),
        ("pairs", "pair", 2, -1000),
    ]
    assert report(admin, "player", "rounds", "staked") == [
        (player.id, 3, 2500),
        (player.id, 1, 500),
    ]
    assert report(admin, "game", last_day="2030-01-01") == [("pairs",)]
    assert report(admin, "day", first_day="2030-01-02", game="pairs") == []
    page = words(admin.page("reports"))
    assert "Staked 25.00 in 3 rounds Returned 32.00" in page
    assert "pairs 2 22.00 32.00 −10.00 Main bet 2 20.00 20.00 0.00 Pair 2 2.00 12.00" in page
    assert "2 Jan 2030 1 3.00 0.00 +3.00 1 Jan 2030 2 22.00 32.00 −10.00" in page


def test_preview_money_is_in_no_report(casino, admin):
    ((operator,),) = casino.query("SELECT player_id FROM operators")
    previewer = casino.guest()
    casino.query("UPDATE tokens SET player_id = ? WHERE player_id = ?", operator, previewer.id)
    casino.restart()  # A worker remembers whose a token is.
    assert played(casino, previewer, WIN)["returned"] == 200
    assert admin.read("reports/takings") == admin.read("reports/returns") == []
    assert "No round has ended in production" in words(admin.page("reports"))


def test_golden_chips_are_a_cost_apart_from_cash(casino, admin, player):
    grant = admin.grant(player.id, count=3)
    chip = [main(1000) | {"golden_chip": grant}]
    doubled = casino.deal(player, "6s 9d 5h 8c Ts", bets=chip)
    accepted(player.act(doubled, "double"))
    played(casino, player, LOSS, bets=chip)
    played(casino, player, "Ts 9d 9h Kc", bets=chip)  # A push gives the chip back.
    figures = "staked", "returned", "chips_played", "chip_cost", "net_win"
    assert report(admin, "bet", *figures) == [("main", 1000, 2000, 2000, 1000, -2000)]
    assert (balance_of(casino, "tables"), balance_of(casino, "chip-winnings")) == (-1000, -1000)
    assert admin.read("reports/returns") == []


def test_a_void_refunds_what_was_open_and_keeps_what_was_settled(casino, pairs, admin, player):
    round = casino.deal(player, PAIR, "pairs", WITH_PAIR)
    accepted(admin.post(f"rounds/{round['id']}/void", reason="stuck"))
    figures = "rounds", "voided", "staked", "returned", "refunded"
    assert report(admin, "bet", *figures) == [
        ("main", 0, 1, 0, 0, 1000),
        ("pair", 0, 1, 100, 1200, 0),
    ]
    assert balance_of(casino, "tables") == -1100
    assert admin.read("reports/returns") == []
    assert "Refunded 10.00 in 1 void round" in words(admin.page("reports"))


def test_a_void_with_nothing_left_to_refund_is_still_a_void(casino, admin, player):
    round = accepted(player.act(casino.deal(player, "Ts 6d 6h Kc Ks", "bust-bonus"), "hit"))
    assert round["phase"] == "last-call"
    accepted(admin.post(f"rounds/{round['id']}/void", reason="stuck"))
    assert report(admin, "bet", "rounds", "voided", "staked", "refunded") == [
        ("main", 0, 1, 100, 0)
    ]
    assert audit(casino.house.database, casino.shuffler).ok


def test_rounds_stored_by_the_first_release_are_in_the_reports(tmp_path):
    with closing(sqlite3.connect(tmp_path / "house.db")) as db:
        db.executescript((DATA / "releases/0001.sql").read_text("utf-8"))
    with closing(Casino(tmp_path)) as casino:
        admin = Operator(casino)
        finished = (
            "SELECT game_id, count(*) FROM rounds JOIN tables ON tables.id = table_id "
            "WHERE finished_at IS NOT NULL GROUP BY 1"
        )
        assert report(admin, "game", "rounds") == casino.query(finished)
        assert report(admin, "player", "gross_win") == [(1, balance_of(casino, "tables"))]
        assert balance_of(casino, "tables")
        assert "Break The House" in words(admin.page("reports"))


def test_a_bet_that_keeps_winning_is_flagged_and_one_win_is_not(
    casino, pairs, admin, player, monkeypatch
):
    for day, shoe in enumerate([LOSS, PAIR, *[PAIR] * 5], start=1):
        on_day(monkeypatch, day)
        played(casino, player, shoe, "pairs", WITH_PAIR)
    early = admin.read("reports/returns", last_day="2030-01-02")
    assert [check["verdict"] for check in early] == ["within", "within"]
    main_bet, pair = admin.read("reports/returns")
    assert (main_bet["verdict"], pair["verdict"]) == ("within", "high")
    assert (pair["actual"], pair["theoretical"]) == pytest.approx((12 * 6 / 7, 12 * 23 / 311))
    daily = [day for day in admin.read("reports/returns", daily=True) if day["bet"] == "pair"]
    assert [day["rounds"] for day in daily] == [1, 2, 3, 4, 5, 6, 7]
    assert daily[-1] == pair | {"last_day": "2030-01-07"}
    assert "pays more than chance explains: 1,028.57%" in words(admin.page("reports"))
    assert "pays more" not in words(admin.page("reports?last_day=2030-01-02"))


@on_every_database
def test_a_report_over_several_days_with_a_flagged_bet(casino, admin, player, monkeypatch):
    """A pair comes in every round of the 3rd to the 5th, in euros. FUN is busier, and honest."""
    casino.restart(pairs=f'assumptions = "The pair is a guess."{PAIRS}')
    shelve_survey(casino.house, "pairs")
    admin.release("pairs", "EUR")
    for day, shoes in [(1, [LOSS] * 2), (3, [PAIR] * 2), (4, [PAIR]), (5, [PAIR] * 3)]:
        on_day(monkeypatch, day)
        for shoe in shoes:
            played(casino, player, shoe, "pairs", WITH_PAIR, currency="EUR")
    for shoe in [WIN, LOSS] * 5:
        played(casino, player, shoe, "pairs", WITH_PAIR)

    def verdicts(**scope):
        return [check["verdict"] for check in admin.read("reports/returns", **scope)]

    assert verdicts() == ["within", "high", "within", "within"]
    assert verdicts(last_day="2030-01-01") == ["within", "within"]
    _, pair = admin.read("reports/returns", currency="EUR")
    assert (pair["rounds"], pair["staked"], pair["returned"], pair["actual"]) == (8, 800, 7200, 9)
    assert pair["theoretical"] == pytest.approx(12 * 23 / 311)
    assert (pair["theoretical_error"], pair["assumptions"]) == (0, ["The pair is a guess."])
    # The band is honest: eight fair bets end above it less than once in a thousand.
    wins = range(floor(pair["high"] * 8 / 12) + 1, 9)
    assert 0 < sum(comb(8, n) * 23**n * 288 ** (8 - n) for n in wins) / 311**8 < 0.001
    daily = admin.read("reports/returns", currency="EUR", daily=True)
    assert [(day["last_day"][-1], day["actual"]) for day in daily if day["bet"] == "pair"] == [
        ("1", 0),
        ("3", 6),
        ("4", 7.2),
        ("5", 9),
    ]

    first = admin.page("reports")
    banner = "Pair at pairs, in EUR, pays more than chance explains: 900.00%, where theory gives"
    assert f"{banner} 88.75% and chance up to {pair['high']:.2%}." in words(first)
    assert words(first).count("pays more") == 1
    assert "Pays too much" not in words(first)  # Its table is of FUN.
    link = re.search(r'banner bad">\s*<a href="/office/(.*?)#', first.text)[1]
    page = admin.page(html.unescape(link))
    assert "pairs · Pair Return so far" in words(page)
    assert "Main bet pairs Within chance 8 150.00%" in words(page)
    assert "Pair pairs Pays too much 8 900.00% 88.75%" in words(page)
    assert words(page).count("The pair is a guess.") == 1
    actual, band = (points(page, line) for line in ("actual", "band"))
    assert [x for x, _ in actual] == [0, 50, 75, 100]
    assert all(0 <= y <= 100 for _, y in actual)
    assert (actual[0][1] < band[0][1], actual[-1][1] < band[3][1]) == (False, True)

    book = load_workbook(io.BytesIO(admin.get("reports/takings.xlsx", currency="EUR").content))
    headings, *lines = book["Returns"].values
    main_line, pair_line = (dict(zip(headings, line, strict=True)) for line in lines)
    assert (main_line["Verdict"], pair_line["Verdict"]) == ("within", "high")
    assert (pair_line["Staked"], pair_line["Returned"], pair_line["Actual"]) == (8, 72, 9)
    assert pair_line["Band to"] == pytest.approx(pair["high"])
    assert pair_line["Assumptions"] == "The pair is a guess."
    text = admin.get("reports/takings.csv", currency="EUR").text
    rows = [row for row in csv.DictReader(io.StringIO(text)) if row["Bet"] == "pair"]
    assert [(row["Day"][-1], row["Gross win"]) for row in rows] == [
        ("1", "2.00"),
        ("3", "-22.00"),
        ("4", "-11.00"),
        ("5", "-33.00"),
    ]


@pytest.mark.parametrize(("error", "theory"), [(0.004, "98.8% ± 0.4"), (0.0, "98.76%")])
def test_sampled_figures_have_only_the_places_they_have_earned(
    casino, admin, player, error, theory
):
    survey = Survey({"main": {"": Theory(0.98761, -0.01, [-1, 1], [0.5, 0.5], error)}}, 0, [], "")
    version = admin.newest("quantum")
    with casino.house.database.writing() as db:
        SURVEYS.store(db, version, survey)
    played(casino, player, WIN, "quantum")
    page = words(admin.page("reports"))
    assert f"200.00% {theory} 0% to 200%" in page
    assert casino.house.catalogue.files["quantum"].game.multipliers.assumptions in page
    assert admin.read("reports/returns")[0]["theoretical_error"] == error


def test_an_empty_report_names_every_filter(casino, admin, player, monkeypatch):
    admin.release("classic", "EUR")
    on_day(monkeypatch, 2)
    played(casino, player, WIN, currency="EUR")
    played(casino, player, WIN, "quantum")
    for query, where in [
        ("currency=EUR&game=quantum", "in EUR at Quantum Blackjack Plus"),
        ("first_day=2030-01-03", "in production from 3 Jan 2030"),
        ("first_day=2030-01-01&last_day=2030-01-01", "in production on 1 Jan 2030"),
    ]:
        assert f"No round has ended {where}." in words(admin.page(f"reports?{query}"))


def test_a_registered_player_is_named_in_the_reports(casino, admin):
    guest, registered, noted = players = [casino.guest() for _ in range(3)]
    for player, name in [(registered, "Zoë"), (noted, "z99")]:
        accepted(player.send("POST", "account", name=name, password=PASSWORD))
    accepted(admin.post(f"players/{noted.id}/name", name="Zed"))
    for player in players:
        played(casino, player, WIN)
    named = [(guest.id, None), (registered.id, "Zoë"), (noted.id, "Zed")]
    assert report(admin, "player", "player_name") == named
    book = load_workbook(io.BytesIO(admin.get("reports/takings.xlsx", by="player").content))
    assert [line[1:3] for line in book["By player"].values][1:] == named
    rows = csv.DictReader(io.StringIO(admin.get("reports/takings.csv", by="player").text))
    assert [row["Player name"] for row in rows] == ["", "Zoë", "Zed"]


def test_a_bet_made_after_the_deal_is_judged_by_its_upcard(casino, admin, player):
    casino.restart(late=LATE)
    shelve_survey(casino.house, "late")
    round = casino.deal(player, "Ts 6d Kh Kc 2s", "late")
    player.finish(accepted(player.act(round, "bust", seat=1, amount=100)))
    found = admin.read("reports/returns")[0]
    odds = analyse_side_bet(casino.house.catalogue.files["late"].game, "bust")
    assert found["theoretical"] == pytest.approx(odds.by_upcard["6"].rtp) != odds.returns.rtp


@on_every_database
def test_takings_do_not_wait_for_theory(casino, admin, player):
    played(casino, player, WIN)
    (check,) = admin.read("reports/returns")
    assert (check["verdict"], check["actual"], check["high"]) == ("pending", 2, None)
    assert "Working it out" in words(admin.page("reports"))


def test_a_players_name_stays_text_in_both_exports(casino, admin):
    for name in NAMES:
        player = casino.guest()
        accepted(admin.post(f"players/{player.id}/name", name=name))
        played(casino, player, WIN, bets=[main(150)])
    text = admin.get("reports/takings.csv", by="player").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["Player name"] for row in rows] == [f"'{n}" for n in NAMES[:4]] + NAMES[4:]
    assert {row["Gross win"] for row in rows} == {"-1.50"}

    book = load_workbook(io.BytesIO(admin.page("reports/takings.xlsx?by=player").content))
    names = [cell for cell in book["By player"]["C"][1:] if cell.data_type == "s"]
    assert [cell.value for cell in names] == [*NAMES[:-1], "x\ufffd"]


def test_a_workbook_holds_numbers_and_days_as_such(casino, admin, player, monkeypatch):
    on_day(monkeypatch, 5)
    played(casino, player, WIN, bets=[main(1050)])
    book = load_workbook(io.BytesIO(admin.get("reports/takings.xlsx").content))
    assert book["By day"]["B2"].value.isoformat().startswith("2030-01-05")
    gross = book["By currency"]["E2"]
    assert (gross.value, gross.number_format) == (-10.5, "#,##0.00")
    assert book["Returns"]["G2"].value == 2


def test_exports_give_each_currency_its_own_decimals(casino, admin, player):
    for currency in ("JPY", "KWD"):
        admin.release("classic", currency)
        played(casino, player, LOSS, bets=[main(1230)], currency=currency)
    rows = csv.DictReader(io.StringIO(admin.get("reports/takings.csv").text))
    assert [row["Staked"] for row in rows] == ["1230", "1.230"]


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("first_day=2030-01-02&last_day=2030-01-01", 422),
        ("first_day=yesterday", 422),
        ("currency=USD", 404),
        ("game=poker", 404),
    ],
)
def test_a_scope_that_makes_no_sense_is_refused(admin, query, status):
    refused(admin.request("GET", f"reports/takings?{query}"), status)
    assert admin.page(f"reports?{query}").status_code == status
