"""A launched table in a frame and as a whole page, used badly too."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import violations
from tests.support.clients.operator import Operator
from tests.support.clients.player import accepted
from tests.support.clients.site import Site
from tests.support.house.casino import LOSS, WIN

SEAT = "Main bet, seat 1"
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("Denied") } })"""


@pytest.fixture
def link(site):
    site.transfer(2000)
    return site.launch()


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def test_the_link_serves_the_tab_that_spent_it_and_no_other(visitor, link, visit):
    visitor.show(link)
    visitor.hears("ready")
    visitor.table.bet("5.00", SEAT).deal(WIN)
    address = visitor.frame.url

    stranger = visit().page
    for known in (link, address):
        stranger.goto(known)
        heading(stranger).to_have_text("This link has been used")

    visitor.page.reload()
    visitor.show(link)
    assert [each["type"] for each in visitor.hears("ready")] == ["ready"]
    assert visitor.table.press("Stand").balance == "25.00"


def test_a_frame_with_no_storage_still_survives_a_reload(visitor, link):
    visitor.page.add_init_script(NO_STORAGE)
    visitor.show(link)
    visitor.hears("ready")
    visitor.table.bet("5.00", SEAT).deal(WIN)
    visitor.frame.evaluate("location.reload()")
    visitor.hears("ready")
    assert visitor.table.press("Stand").balance == "25.00"


def test_a_reload_before_the_table_has_loaded_keeps_the_session(player, link):
    page, held = player.page, []
    page.route("**/*.css", lambda route: held.append(route))
    page.goto(link, wait_until="commit")
    page.wait_for_url("**/table", wait_until="commit")
    assert page.locator("#dock[aria-busy=false]").count() == 0
    page.unroute_all()
    assert player.reload().balance == "20.00"


def test_another_origin_can_frame_neither_a_launch_nor_our_own_pages(visitor, visit, casino):
    theirs = Site(casino, "Other")
    for address in (theirs.launch(), f"{casino.url}office", f"{casino.url}lab", casino.url):
        with visitor.page.expect_event("console", lambda m: "frame-ancestors" in m.text):
            visitor.show(address)
    assert visitor.page.evaluate("heard") == []
    visit.faults.clear()  # Those refusals.


def test_only_the_framing_page_is_obeyed(visitor, link):
    visitor.show(link)
    visitor.hears("ready")
    heard = "new Promise(done => addEventListener('message', () => done(), { once: true }))"
    visitor.frame.evaluate(f"() => (postMessage({{ type: 'stop' }}, '*'), {heard})")
    visitor.table.bet("5.00", SEAT).deal(WIN)
    assert "stopped" not in [each["type"] for each in visitor.hears("round-start")]


def test_a_stop_at_the_cashier_deals_nothing_when_the_money_comes(visitor, link, site):
    visitor.show(link)
    visitor.hears("ready")
    table = visitor.table.bet("5.00", *[SEAT] * 4).deal(LOSS).press("Stand")
    table.touch(table.button("Rebet & deal"))
    visitor.hears("cashier")
    visitor.tell("stop")
    visitor.hears("stopped")
    site.transfer(5000)
    visitor.tell("refresh")
    assert visitor.hears("balance") == [{"type": "balance", "currency": "FUN", "balance": 5000}]
    assert table.wait().open_buttons == []


def test_money_taken_out_behind_the_table_is_asked_for_again(visitor, link, site):
    visitor.show(link)
    visitor.hears("ready")
    table = visitor.table.bet("5.00", SEAT)
    site.transfer(-1900)
    table.casino.shuffler.stack(WIN, "")
    table.touch(table.button("Deal"))
    assert visitor.hears("cashier")[-1]["missing"] == 400
    site.transfer(300)
    table.sees("You are 1.00 FUN short", "#cashier")
    site.transfer(100)  # The site says nothing, and the table finds out.
    visitor.hears("round-start")


def test_the_player_leaves_and_the_site_signs_them_out(visitor, link, site):
    visitor.show(link)
    visitor.hears("ready")
    table = visitor.table.bet("5.00", SEAT)
    accepted(site.post("sign-outs", player="ann"))
    table.touch(table.button("Deal"))
    assert visitor.hears("closed")[-1]["reason"] == "ended"
    heading(visitor.frame).to_have_text("This game has been closed")
    visitor.frame.get_by_role("link", name="Back to Example Casino").click()
    assert visitor.hears("leave") == [{"type": "leave"}]
    assert site.balance() == 2000


def test_a_whole_page_leads_back_to_the_site_and_ignores_a_guests_cookie(player, site):
    player.sit("classic")
    site.transfer(700)
    player.join(site.launch(lobby_url=f"{site.url}?lobby", cashier_url=f"{site.url}?cashier"))
    assert player.reload().balance == "7.00"
    player.bet("5.00", SEAT).deal(WIN).press("Stand", "Menu", "Fairness")
    assert player.button("Account").count() == 0
    player.press("Close").touch(player.button("Cashier"))
    assert violations(player.page) == []
    with player.page.context.expect_page() as opened:
        player.page.get_by_role("link", name="Open the cashier").click()
    expect(opened.value).to_have_url(f"{site.url}?cashier")
    opened.value.close()
    site.transfer(100)
    assert player.wait().balance == "13.00"
    player.page.get_by_role("link", name="Back to Example Casino").click()
    expect(player.page).to_have_url(f"{site.url}?lobby")
    assert player.sit("classic").balance == "1,000.00"


def test_a_demo_has_its_own_play_money(visitor, site):
    visitor.show(accepted(site.post("launches", game="qbjp"))["url"])
    assert visitor.hears("ready")[0]["balance"] == 100_000
    table = visitor.table
    table.touch(table.button("Deposit"))
    assert table.press("+ 100").balance == "1,100.00"


def test_support_staff_watch_a_round(visitor, site, casino):
    site.transfer(1000, "<b>ann</b>")
    player = site.seat("<b>ann</b>")
    casino.shuffler.stack(WIN, "")
    visitor.show(accepted(site.post("replays", round=player.play()["id"]))["url"])
    frame = visitor.page.locator("iframe").first.content_frame
    expect(frame.get_by_role("heading", level=1)).to_contain_text("played by <b>ann</b>")
    expect(frame.locator(".seat-hands[data-seat='1'] .total")).to_have_text("20")


def test_a_currency_without_deposits_says_what_is_missing(player, casino):
    admin = Operator(casino)
    admin.release("classic", "EUR")
    accepted(admin.post("currencies/EUR", gift=False, deposits=False))
    player.sit("classic?currency=EUR").bet("5.00", SEAT).wait()
    assert player.notice == "You are 5.00 EUR short for that bet."
    assert player.button("Deposit").count() == 0
