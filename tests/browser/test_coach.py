"""The coach's strip, its notes on the buttons, and its dialog."""

from playwright.sync_api import expect

from cutcard.house.office import features
from cutcard.house.office.desk import Desk
from tests.support.axe import violations

SEATS = ["Main bet, seat 1", "Main bet, seat 2"]
SIZES = [(320, 568), (390, 844), (844, 390), (768, 504), (820, 1180), (1152, 720), (1600, 878)]
PATIENCE_MS = 90_000  # The coach's first answer may have to wait for the compiler.


def says(player, words, where="#coach-cells"):
    expect(player.page.locator(where)).to_contain_text(words, timeout=PATIENCE_MS)


def note_on(player, control):
    return player.page.locator(f"[data-control={control}] .note").text_content()


def switch_off(casino, game, *names):
    with casino.house.database.writing() as db:
        features.switch(
            Desk(db, casino.house.catalogue, "ada"), game, **dict.fromkeys(names, False)
        )


def test_it_is_silent_until_asked_for_and_then_advises_judges_and_keeps_score(player):
    page, asked = player.page, []
    page.on("request", lambda request: "/coach?" in request.url and asked.append(request.url))
    player.sit("quantum").bet("5.00", *SEATS).deal("Ts 9d 2d 3h 2c 9c 5s 8d", "Jh:2.5 4h:10 Kh:3")
    assert (page.locator("#coach-strip").is_visible(), asked) == (False, [])

    player.switch("Coach", True)
    says(player, "Best: Hit, not the usual Stand A three-card dealer bust only pushes.")
    says(player, "Hit is best. Ordinarily Stand. A three-card", "#coach-says")
    says(player, "Hit −0.302, Stand −0.390, Double −0.617", "#coach-says")
    assert [note_on(player, each) for each in ("hit", "stand")] == ["−0.302", "−0.390"]
    assert page.locator("[data-control].best").get_attribute("data-control") == "hit"

    player.press("Stand")
    says(player, "Stand cost 0.44 FUN")
    says(player, "Best: Double")
    player.press("Double")
    says(player, "Double was best")
    assert note_on(player, "hit") == ""

    player.reload()
    page.locator("#open-coach").press("Enter")
    says(player, "Accuracy50% Best plays1 of 2 Mistakes cost, FUN0.44", ".coach-score")
    says(player, "Hard 13 against a 2 You chose Stand; Hit was best. 0.44", "#coach-mistakes")
    player.press("Reset the score")
    says(player, "0 of 0", ".coach-score")
    player.press("Close")
    expect(page.locator("#open-coach")).to_be_focused()
    page.locator("#open-coach").click()
    player.press("Switch the coach off")
    expect(page.locator("#coach-strip")).to_be_hidden()
    expect(page.locator("#open-menu")).to_be_focused()


def test_it_values_insurance_and_the_side_bet_and_fits_every_screen(player):
    page = player.page
    player.sit("bust-bonus").switch("Coach", True).bet("500.00", SEATS[0]).deal("Ts As 6d 9h")
    says(player, "Best: Decline")
    assert note_on(player, "insure") == "−0.078"
    player.press("Accept")
    says(player, "Accept cost 19.42 FUN")
    says(player, "Best: Hit")
    says(player, "Bust Bonus −")
    assert violations(page, "#coach-strip") == []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(
            """() => {
                const cells = document.querySelector("#coach-cells");
                return cells.children.length === 3 && cells.scrollWidth <= cells.clientWidth;
            }"""
        )
    page.set_viewport_size({"width": 320, "height": 568})
    page.locator("#open-coach").click()
    says(player, "Worked out from the 3 cards you have seen since the shuffle.", "#coach-now")
    assert page.locator(".coach-pages").evaluate("it => it.scrollWidth <= it.clientWidth")
    assert violations(page, "#coach-details") == []


def test_play_does_not_wait_for_it_and_a_late_answer_still_counts(player):
    page, held = player.page, []
    page.route("**/coach?step=*", lambda route: held.append(route))
    player.sit("classic").switch("Coach", True).switch("Insurance offer", False)
    player.bet("5.00", SEATS[0]).deal("Ts Ad Kh 7c")
    says(player, "Working it out")
    player.press("Stand")
    assert player.balance == "1,005.00"
    for route in held:
        route.continue_()
    says(player, "Stand was best")
    says(player, "1 of 1", ".coach-score")  # Declining was not the player's choice.


def test_the_house_can_switch_the_coach_and_turbo_off(player):
    page = player.page
    player.sit("classic").switch("Coach", True).bet("5.00", SEATS[0])
    switch_off(player.casino, "classic", "coach", "turbo")
    player.deal("Ts 9d Kh 8c")
    says(player, "The house has switched the coach off.")
    player.reload()
    expect(page.locator("#coach-strip")).to_be_hidden()
    assert page.locator("#help-coach").count() == 0
    for name in ("coach", "turbo"):
        switch = page.locator(f"[role=switch][name={name}]")
        assert (switch.is_checked(), switch.is_enabled()) == (False, False)
