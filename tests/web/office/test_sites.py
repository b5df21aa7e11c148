"""Adding a site, its key, and finding what is its own among the players, rounds and reports."""

import csv
import io
import re
from datetime import timedelta

import pytest
from openpyxl import load_workbook

from cutcard.house.audit import audit
from cutcard.house.money import takings_store
from cutcard.house.office import sites
from cutcard.house.office.transaction import Transaction
from cutcard.house.sites import site_store
from cutcard.house.storage.schema import now
from cutcard.rules.errors import Refusal
from tests.support.clients.operator import Operator, forms, words
from tests.support.clients.player import accepted, main, refused
from tests.support.clients.site import Site
from tests.support.house.casino import LOSS, WIN
from tests.support.house.clock import Clock
from tests.support.storage.databases import dump, on_every_database

pytestmark = pytest.mark.usefixtures("no_studies")

MARKUP = "=1+1 <img src=x> {{7*7}}"


def holder_of(casino, key):
    with casino.house.database.reading() as db:
        site = site_store.identify(db, key)
    return site and site.name


def seated(site, name, amount=10_000):
    site.transfer(amount, name)
    return site.seat(name)


def key_on(page):
    assert page.status_code == 200, words(page)
    return re.search(r"site_[\w-]{43}", page.text)[0]


def test_origins_are_read_as_people_paste_them_or_refused_with_the_cause(casino):
    def add(*origins):
        with casino.house.database.writing() as db:
            added = sites.add(Transaction(db, casino.house.catalogue, "ada"), "A", origins)
            db.rollback()
        return added.origins

    typed = " HTTPS://Lucky.Example:443/ ,http://localhost:3000\r\n\r\nhttps://bücher.example,"
    assert add(typed, "https://lucky.example") == [
        *["https://lucky.example", "http://localhost:3000", "https://xn--bcher-kva.example"]
    ]
    for typed, cause in {
        " , ": "give from 1 to 10 origins",
        " ".join(f"https://s{n}.example" for n in range(11)): "give from 1 to 10 origins",
        "lucky.example": "must start with https://",
        "localhost:3000": "must start with https://",
        "javascript:alert(1)": "must start with https://",
        "*": "must start with https://",
        "https://a.example 'self'": "must start with https://",
        "https://*.lucky.example": "has a wildcard",
        "https://lucky.example:*": "has a wildcard",
        "https://ada:pw@lucky.example": "has a user name or password",
        "https://Lucky.example/lobby": "give only its origin, https://lucky.example",
        "https://lucky.example?a=b": "give only its origin, https://lucky.example",
        "https://lucky.example#top": "give only its origin, https://lucky.example",
        "http://[::1]:3000": "needs a host of letters",
        "https://my_site.example": "needs a host of letters",
        "https://a..example": "needs a host of letters",
        f"https://{'a.' * 130}example": "needs a host of letters",
        "https://a.example;sandbox": "is not an origin",
        "https://a.example%3Bsandbox": "is not an origin",
        "https://a.example:99999": "is not an origin",
        "https://\ud800.example": "is not an origin",
        "https://a\0.example": "is not an origin",
        "https://": "is not an origin",
    }.items():
        with pytest.raises(Refusal) as refusal:
            add(typed)
        assert cause in refusal.value.fields["origins"], typed


def test_a_name_is_one_sites_in_any_case(casino, admin):
    first, other = Site(casino, "Großes Glück"), Site(casino, "Other")
    with casino.unchanged():
        for route in ("sites", f"sites/{other.id}"):
            for name in (" GROSSES  glück ", " "):
                sent = admin.post(route, name=name, origins=["nowhere"])
                assert refused(sent, 422, "bad-site")["fields"].keys() == {"name", "origins"}
    renamed = accepted(admin.post(f"sites/{first.id}", name="GROSSES GLÜCK"))
    assert (renamed["name"], renamed["origins"]) == ("GROSSES GLÜCK", ["https://lucky.example"])


def test_a_key_is_shown_to_a_double_click_and_kept_nowhere(casino, admin, caplog, monkeypatch):
    caplog.set_level("DEBUG")
    typed = forms(admin.page("sites"))["sites"] | {"name": "Lucky", "origins": "https://a.example"}
    page = admin.submit("sites", typed)
    first = key_on(page)
    assert (page.headers["cache-control"], page.headers.get("set-cookie")) == ("no-store", None)
    assert key_on(admin.submit("sites", typed)) == first
    assert holder_of(casino, first) == "Lucky"
    assert "sent once already" in words(admin.submit("sites", typed | {"name": "Another"}))

    rotate, stale_rotate, stale_revoke = (
        admin.form("sites/1", f"sites/1/{action}") for action in ("key", "key", "revoke")
    )
    second = key_on(rotate())
    with casino.unchanged():
        assert key_on(rotate()) == second
        assert [stale_rotate().status_code, stale_revoke().status_code] == [409, 409]
        assert "cannot be shown again" in words(admin.submit("sites", typed))
        Clock(monkeypatch).move(seconds=21)
        assert "cannot be shown again" in words(rotate())
    assert (holder_of(casino, first), holder_of(casino, second)) == (None, "Lucky")

    third = accepted(admin.post("sites/1/key"))["key"]
    reader = Operator(casino, "rita", "read-only")
    assert forms(reader.page("sites")).keys() == {"sign-out"}
    kept = [*dump(casino.url), caplog.text]
    for path in ("sites", "sites/1", "audit"):
        kept += [admin.page(path).text, reader.get(path).text]
    for key in (first, second, third):
        secret = key.removeprefix("site_")
        assert not re.search(f"(?i){secret}|{secret.encode().hex()}", " ".join(kept))


def test_rotating_leaves_sessions_and_revoking_ends_them(casino, admin):
    ours, theirs = seated(Site(casino), "ann"), seated(Site(casino, "Other"), "ann")
    key = accepted(admin.post("sites/1/key"))["key"]
    assert ours.me()["balance"] == 10_000
    for _ in range(2):
        assert accepted(admin.post("sites/1/revoke"))["revoked"]
    assert holder_of(casino, key) is None
    assert (ours.get("me").status_code, theirs.get("me").status_code) == (401, 200)
    assert admin.read("sites/1/holdings")[0]["balance"] == 10_000

    assert holder_of(casino, accepted(admin.post("sites/1/key"))["key"]) == "Lucky"
    assert ours.get("me").status_code == 401
    actions = [line["action"] for line in admin.items("audit", subject="sites/1")]
    assert actions == ["rotate-site-key", "revoke-site", "rotate-site-key", "add-site"]


@on_every_database
def test_everything_filters_by_site(casino, admin, player):
    lucky, other = Site(casino, "Lucky"), Site(casino, "Other")
    ann, bob = seated(lucky, "ann"), seated(lucky, "bob", 300)
    namesake = seated(other, "ann")
    for each, shoe, stake in [(ann, WIN, 200), (namesake, LOSS, 500), (player, LOSS, 900)]:
        each.finish(casino.deal(each, shoe, bets=[main(stake)]))
        accepted(admin.post(f"players/{each.id}/name", name=f"Stakes {stake}"))
    with casino.house.database.writing() as db:
        takings_store.post(db)
    for each, stake in [(ann, 100), (namesake, 700)]:  # These are not yet posted.
        each.finish(casino.deal(each, LOSS, bets=[main(stake)]))
    left_open = casino.deal(bob, WIN, bets=[main(300)])

    def takings(by, **scope):
        lines = admin.read("reports/takings", by=by, **scope)
        return [(line["rounds"], line["staked"], line["returned"]) for line in lines]

    for by in ("day", "bet", "player"):
        assert takings(by, site=1) == [(2, 300, 400)]
        assert takings(by, site=2) == [(2, 1200, 0)]
    assert takings("game") == [(5, 2400, 400)]
    for daily in (False, True):
        [check] = admin.read("reports/returns", site=1, daily=daily)
        assert (check["rounds"], check["staked"], check["returned"]) == (2, 300, 400)
    page = admin.page("reports?site=2")
    assert "Staked 12.00 in 2 rounds" in words(page)
    assert all("site=2" in link for link in re.findall(r'href="/office/reports[?/].*?"', page.text))
    assert "for the players of Other" in words(admin.page("reports?site=2&game=quantum"))
    book = load_workbook(io.BytesIO(admin.get("reports/takings.xlsx", site=2).content))
    for headings, line in (sheet.values for sheet in book):
        assert line[headings.index("Staked")] == 12

    assert [each["id"] for each in admin.items("players", site=1)] == [bob.id, ann.id]
    assert [each["id"] for each in admin.items("players", site=1, holding="fun")] == [ann.id]
    assert [each["player"] for each in admin.items("rounds", site=1)] == [bob.id, ann.id, ann.id]
    assert [each["id"] for each in admin.items("rounds", site=1, state="open")] == [left_open["id"]]
    assert admin.items("rounds", site=2, player=ann.id) == []
    subjects = [line["subject"] for line in admin.items("audit", site=1)]
    assert subjects == [f"players/{ann.id}", "sites/1"]
    assert [line["subject"] for line in admin.items("audit", site=2, q="stakes")] == [
        f"players/{namesake.id}"
    ]
    held = {"currency": "FUN", "balance": 10_100, "players": 1, "open_rounds": 1}
    assert admin.read("sites/1/holdings") == [held]
    assert admin.read("sites/2/holdings") == [held | {"balance": 8800, "open_rounds": 0}]
    for path in ("players", "rounds", "audit", "reports"):
        assert "ann at Other" not in words(admin.page(f"{path}?site=1"))
        assert admin.page(f"{path}?site=").status_code == 200
        assert "There is no site 9" in words(admin.page(f"{path}?site=9"))
    assert audit(casino.house.database, casino.shuffler).problems == []


@on_every_database
def test_a_player_is_found_by_their_sites_id(casino, admin):
    site = Site(casino)
    for name in ("u1", "u10", "Zoë@Mail.example", "two  spaces", "900", "9001"):
        site.seat(name)
    for typed, found in {
        " u1 ": ["u1"],
        "U1": ["u10", "u1"],
        "zoë@": ["Zoë@Mail.example"],
        "two  spaces": ["two  spaces"],
        "900": ["900"],
        "90": [],
        "%": [],
    }.items():
        assert [each["site_player"] for each in admin.items("players", q=typed)] == found, typed


def test_a_sites_player_is_named_as_text_wherever_they_appear(casino, admin):
    site = Site(casino, f"@{MARKUP}")
    ann = seated(site, MARKUP)
    round = ann.finish(casino.deal(ann, WIN))
    site.transfer(-100, MARKUP)
    accepted(
        site.post(
            "golden-chips", "key", player=MARKUP, currency="FUN", value=200, games=["classic"]
        )
    )
    own = f"players/{ann.id}"
    for path in ("players", own, "rounds", f"rounds/{round['id']}", "chips", "audit"):
        assert f"{MARKUP} at @{MARKUP}" in words(page := admin.page(path)), path
        assert "<img src=x" not in page.text, path
    for path in ("sites", "sites/1", "reports?site=1&game=quantum"):
        assert MARKUP in words(page := admin.page(path)), path
        assert "<img src=x" not in page.text, path
    assert f"@{MARKUP} A site, with its key Grant chips" in words(admin.page("audit"))

    page = admin.page(own)
    assert re.search("Moved out by their site −1.00 .* Moved in by their site", words(page))
    assert "recovery" not in page.text
    refused(admin.post(f"{own}/recovery-code", reason="Asked"), 403, "site-player")
    text = admin.get("reports/takings.csv", by="player").content.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(text))
    assert (row["Site name"], row["Site player"]) == (f"'@{MARKUP}", f"'{MARKUP}")


@on_every_database
def test_golden_chips_go_to_a_sites_own_ids(casino, admin, player):
    lucky, other = Site(casino, "Lucky"), Site(casino, "Other")
    names = [str(player.id), "7-9", "Smith, Jo", "Smith", "Jo"]
    ids = [lucky.seat(name).id for name in names]
    other.seat("eve")
    terms = {"currency": "FUN", "value": "2", "count": "1", "games": "classic", "site": "1"}
    terms["expires_at"] = (now() + timedelta(2)).date().isoformat()

    def grant(typed):
        return admin.form("chips", "chips")(players=typed, **terms)

    with casino.unchanged():
        page = grant("Smith\neve\njo\n\0")
        assert 'There is no player "eve" at Lucky, nor 2 more of these.' in words(page)
        assert re.search(r'value="1"\s+selected', page.text)
        assert "1 to 500 players" in words(grant(",".join(map(str, range(501)))))
        refused(admin.try_grant(site=1, site_players=["eve"]), 422, "bad-grant")
        refused(admin.try_grant(player.id, site=1), 422, "bad-grant")
        refused(admin.try_grant(player.id, site_players=["Jo"]), 422, "bad-grant")
        refused(admin.try_grant(site=9, site_players=["Jo"]), 404, "no-such-site")
    assert grant(f" {player.id}, 7-9,\r\n\r\nSmith, Jo\r\n7-9").status_code == 303
    assert sorted(each["player"] for each in admin.items("golden-chips")) == ids[:3]
    made = accepted(admin.try_grant(site=1, site_players=["Jo", "Smith"]))
    assert [each["player"] for each in made] == [ids[4], ids[3]]
