"""The feed that a site reconciles against."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cutcard.house.money import wallets
from cutcard.house.office import sites
from cutcard.house.sites import feed_store, site_store
from cutcard.house.sites.feed_store import EntryKind
from tests.support.clients.player import accepted, main, refused
from tests.support.clients.site import Site
from tests.support.house.casino import LOSS, WIN


def test_it_holds_all_that_changed_a_balance(casino, site, rival, admin, player):
    site.transfer(1000, key="in")
    rival.transfer(5)
    player.finish(casino.deal(player, WIN))
    ann = site.seat()
    lost = ann.finish(casino.deal(ann, LOSS))
    void = casino.deal(ann, WIN)
    assert len(site.feed()) == 2
    accepted(admin.post(f"rounds/{void['id']}/void", reason="stuck"))
    accepted(admin.post(f"players/{ann.id}/adjustments", currency="FUN", amount=7, reason="sorry"))
    chip = main(1000) | {"golden_chip": admin.grant(ann.id)}
    ann.finish(casino.deal(ann, WIN, bets=[chip]))

    feed = site.feed(count=2)
    assert [(each["number"], each["kind"], each["amount"], each["key"]) for each in feed] == [
        (1, "transfer", 1000, "in"),
        (2, "round", -100, None),
        (3, "round", 0, None),
        (4, "adjustment", 7, None),
        (5, "round", 1000, None),
    ]
    usual = {"game": "classic", "staked": 100, "returned": 0, "golden_chip": 0, "voided": False}
    assert feed[1]["round"] == usual | {"id": lost["id"]}
    assert (feed[2]["round"]["voided"], feed[4]["round"]["golden_chip"]) == (True, 1000)
    assert sum(each["amount"] for each in feed) == site.balance()
    assert site.feed() == feed
    assert [(each["number"], each["amount"]) for each in rival.feed()] == [(1, 5)]


def test_its_end_is_a_place_to_come_back_to(site):
    assert accepted(site.get("feed")) == {"entries": [], "next": 0, "more": False}
    site.transfer(1)
    page = accepted(site.get("feed", count=1))
    assert (page["next"], page["more"]) == (1, False)
    site.transfer(2)
    assert [each["amount"] for each in site.feed(after=1)] == [2]
    for past in (3, 2**70):
        refused(site.get("feed", after=past), 404, "no-such-entry")


@pytest.mark.databases("postgresql")
def test_an_entry_that_commits_after_a_later_one_was_read_is_not_skipped(casino, site):
    site.launch("slow")
    stored = site.change(sites.find, site.id)
    with site_store.writing_for(casino.house.database, stored, "slow") as (db, slow):
        wallet = wallets.opened(db, slow, "FUN")
        feed_store.append(db, site.id, wallet, EntryKind.TRANSFER, 1, "slow")
        db.exec_driver_sql("SELECT 1")  # Sends the write, which takes the lower id.
        site.transfer(2, "quick", key="quick")
        assert [each["key"] for each in site.feed()] == ["quick"]
    assert [each["key"] for each in site.feed(after=1)] == ["slow"]
    assert casino.query("SELECT reference FROM site_feed ORDER BY id") == [("slow",), ("quick",)]


def test_readers_beside_busy_players_all_see_one_feed(fair_casino):
    site, names = Site(fair_casino), ["ann", "bob", "cy"]
    players = [site.seat(name) for name in names]
    site.transfer(1, "ann")
    site.feed()

    def play(name, player):
        for turn in range(6):
            site.transfer(100, name, key=f"{name}{turn}")
            player.play()

    def read():
        seen = []
        while not all(each.done() for each in playing):
            seen += site.feed(len(seen), count=3)
        return seen + site.feed(len(seen), count=3)

    with ThreadPoolExecutor(5) as pool:
        playing = [pool.submit(play, *each) for each in zip(names, players, strict=True)]
        readers = [pool.submit(read) for _ in range(2)]
    assert [each.result() for each in playing] == [None] * 3
    feed = site.feed()
    assert readers[0].result() == readers[1].result() == feed
    assert [each["number"] for each in feed] == list(range(1, 38))
    for name in names:
        own = [each for each in feed[1:] if each["player"] == name]
        assert [each["kind"] for each in own] == ["transfer", "round"] * 6
        assert sum(each["amount"] for each in own) + (name == "ann") == site.balance(name)
