"""The manual's walk-through, on the example site."""

from playwright.sync_api import expect

from cutcard.house.audit import audit

SEAT = "Main bet, seat 1"
ELEVEN = "5s 9d 6h 8c Ts"  # Doubled to 21, against 17.
TWENTY = "Ts 9d Kh 8c"
REVEAL = "4h:5 Qc:3 2d:10"
NOTE_TIMES = """window.said = {}; new MutationObserver(() => {
    said[notice.firstChild?.textContent] ??= performance.now()
}).observe(notice, { childList: true })"""


def types(messages):
    return [each["type"] for each in messages]


def test_a_player_runs_short_tops_up_wins_with_a_golden_chip_and_cashes_out(visitor, site, casino):
    table, books = visitor.sign_in(), visitor.page.locator("#books")
    assert table.balance == "0.00"
    assert table.button("Deposit").count() == 0

    table.bet("5.00", SEAT)
    assert visitor.hears("cashier") == [{"type": "cashier", "currency": "FUN", "missing": 500}]
    visitor.press("Top up 10")
    table.wait().bet("5.00", SEAT).deal(ELEVEN, REVEAL)
    assert types(visitor.hears("round-start")) == ["balance", "balance", "round-start"]

    visitor.frame.evaluate("location.reload()")
    (ready,) = visitor.hears("ready")
    table = visitor.table
    assert table.totals(1) == ["11"]
    table.touch(table.button("Double"))
    assert visitor.hears("cashier")[-1]["missing"] == 1000
    visitor.press("Top up 10")
    *before, end = visitor.hears("round-end")
    assert [each["balance"] for each in before] == [1000, 0, 4000]
    assert end == {
        "type": "round-end",
        "round": ready["round"],
        "currency": "FUN",
        "staked": 2000,
        "returned": 4000,
        "voided": False,
    }

    visitor.press("Gift a Golden Chip")
    table.wait().bet_golden_chip(SEAT).deal(TWENTY, REVEAL).press("Stand")
    assert table.balance == "45.00"

    visitor.page.reload()  # The site takes a new link.
    assert visitor.hears("ready")[0]["balance"] == 4500
    table = visitor.table
    visitor.press("Cash out")
    expect(books).to_have_text("Wallet 1025.00. At the table 0.00. The books agree.")
    table.sees("0.00", "#balance")
    assert [each["amount"] for each in site.feed()] == [1000, 1000, 2000, 500, -4500]
    assert not visitor.page.context.cookies(casino.url)
    assert audit(casino.house.database, casino.shuffler).ok


def test_a_reality_check_waits_for_the_round_to_end(visitor):
    table = visitor.sign_in()
    visitor.press("Top up 10")
    table.sees("10.00", "#balance").wait().bet("5.00", SEAT).deal(TWENTY, REVEAL)
    visitor.press("Reality check")
    visitor.frame.evaluate(NOTE_TIMES)
    table.wait().press("Stand")
    assert types(visitor.hears("stopped"))[-2:] == ["round-end", "stopped"]
    said = visitor.frame.evaluate("said")
    assert said["Play is paused"] - said["You win 5.00"] > 1500
    table.sees("Play is paused")
    assert table.open_buttons == []

    visitor.press("Play on")
    table.deal(TWENTY, REVEAL, "Rebet & deal")
    assert types(visitor.hears("round-start")) == ["balance", "round-start"]
