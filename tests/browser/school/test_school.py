"""A dealer takes a Bust Bonus test, and uses the school badly."""

import re

import pytest
from playwright.sync_api import expect

from cutcard import load_game
from cutcard.rules.rulebook import rulebook
from tests.support.browser.axe import violations
from tests.support.school.dealer import BustBonusDealer
from tests.support.school.page import SchoolPage

PHONE = {"width": 360, "height": 640}
TEST = "game=bust-bonus&drill=procedure&rounds=5&seed=2"
# Each kind of mistake: what is done instead, and the rule that explains it.
MISTAKES = {
    "before the deal": ("accept", "7.1"),
    "no main bet": ("accept", "7.2"),
    "over the main bet": ("accept", "7.3"),
    "after the hole card": ("accept", "7.7"),
    "claim": ("accept", "P3.1"),
    "good bet": ("refuse", None),
    "offer_insurance": ("peek", "P1.4"),
    "peek": ("play_hands", "P1.5"),
    "call": ("show_hole_card", "P2.6"),
    "sideways": ("discard", "P2.4"),
    "live bet": ("take", "P2.3"),
    "forward": ("left", "P3.2"),
    "hit": ("stand", "5.1"),
    "stand": ("hit", "5.1"),
    "play out": ("stand", "P3.3"),
    "order": (None, "P3.4"),
    "winner": ("take", "6.2"),
    "loser": ("push", None),
    "blackjack": ("even-money", "6.3"),
    "bust on 30": ("take", "7.14"),
    "suited 888": ("pay", "7.9"),
}


def numbered_rules():
    book = rulebook(load_game("bust-bonus"))
    return {
        r.number: r.text for chapter in (*book.chapters, *book.procedure) for r in chapter.rules
    }


def test_a_dealer_takes_the_test_rightly_by_keyboard_and_no_money_moves(visit):
    school, dealer, asked = SchoolPage(visit()).open(TEST), BustBonusDealer(), 0
    page = school.page
    assert violations(page) == []
    page.get_by_label("Your name").fill("Ann <b>O'Neil")
    school.start()
    while school.standing["question"]:
        ruling = dealer.rule(school.standing)
        if ruling.kind == "suited 888":
            school.await_question()
            expect(page.locator("#dealer .card.forward")).to_have_count(1)
            assert violations(page) == []
        school.answer(ruling.choice, ruling.typed)
        asked += 1

    result = page.locator("#result")
    expect(result).to_contain_text(f"{asked} of {asked} right 100%")
    expect(result).to_contain_text("Ann <b>O'Neil")
    expect(result.get_by_role("heading", name="No mistakes")).to_be_visible()
    assert violations(page) == []
    page.emulate_media(media="print")
    expect(page.locator("button:visible, #felt:visible")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1
    assert page.context.cookies() == []  # So there was no player, and no wallet.


def test_a_dealer_makes_each_kind_of_mistake_by_touch_and_each_is_explained(visit):
    school, dealer = SchoolPage(visit(PHONE, touch=True)).open(TEST).start(), BustBonusDealer()
    page, to_make, rules, costs = school.page, dict(MISTAKES), numbered_rules(), []
    while question := school.standing["question"]:
        ruling = dealer.rule(school.standing)
        if ruling.kind not in to_make:
            school.answer(ruling.choice, ruling.typed)
            continue
        wrong, number = to_make.pop(ruling.kind)
        school.answer(wrong or question["choices"][-1]["id"], "9999" * (wrong == "pay"))
        explanation = page.locator("#explanation")
        expect(explanation).to_contain_text(re.compile(r"\d\.\d\d"))
        expect(explanation.locator("em")).to_contain_text(re.compile(r"\d\.\d\d"))
        cited = [each.split(" ", 1) for each in explanation.locator("li").all_inner_texts()]
        assert cited
        assert all(rules[each] == text for each, text in cited)
        assert number in (None, *(each for each, _ in cited)), ruling.kind
        costs.append(school.standing["mark"]["correction"]["cost"][0])
        if ruling.kind == "suited 888":
            overpaid = f"{(999_900 - ruling.amount) / 100:,.2f}"
            expect(explanation).to_contain_text(f"It would have cost the house {overpaid}.")
            assert violations(page) == []
        page.get_by_role("button", name="Go on").tap()

    assert to_make == {}
    result = page.locator("#result")
    expect(result.locator(".mistakes > li")).to_have_count(len(MISTAKES))
    total = sum(cost for cost in costs if cost > 0) / 100
    expect(result).to_contain_text(f"Cost to the house{total:,.2f}")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_reload_a_double_click_and_a_dropped_line_lose_and_repeat_no_answer(player):
    school, dealer = SchoolPage(player).open(TEST).start(), BustBonusDealer()
    page = school.page
    for _ in range(4):
        ruling = dealer.rule(school.standing)
        school.answer(ruling.choice, ruling.typed)
    school.await_question()
    things, described = (
        page.locator("#felt :is(.card, .spot .name)"),
        "all => all.map(it => it.dataset.card ?? it.textContent)",
    )
    before = things.evaluate_all(described)
    page.reload()
    school.await_question()
    assert things.evaluate_all(described) == before

    ruling = dealer.rule(school.standing)
    page.context.set_offline(True)
    page.keyboard.type(ruling.typed)
    page.locator(f"[data-choice='{ruling.choice}']").dblclick()
    expect(page.locator("#connection")).to_contain_text("Trying again")
    page.context.set_offline(False)
    expect(page.locator("#score")).to_have_text("5/5", timeout=30_000)
    expect(page.locator("#connection")).to_be_empty()


def test_payouts_ask_again_for_an_unreadable_amount_and_run_out_of_time(player):
    school = SchoolPage(player)
    page = school.page
    page.clock.install()
    school.open("game=break-the-house&drill=payouts&rounds=1&seconds=100&seed=1").start()
    school.await_question()
    page.locator("#felt").click()  # Which takes the focus from the box.
    school.enter("pay", "1.2.3")
    expect(page.locator("#verdict")).to_contain_text("is no clear amount")
    school.await_question()
    page.keyboard.press("?")
    page.clock.fast_forward(101_000)
    expect(page.locator("#explanation")).to_contain_text("No answer in time. Right: Pay")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()  # Before it was read.
    expect(page.get_by_role("button", name="Go on")).to_be_focused(timeout=30_000)
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("0 of 1 right", timeout=30_000)
    expect(page.locator(".mistakes")).to_contain_text(re.compile(r"Dealer: \w+[♠♥♦♣]"))


@pytest.mark.slow
def test_strategy_asks_the_chosen_kinds_of_hand(player):
    school = SchoolPage(player).open("game=classic")
    page = school.page
    page.get_by_role("radio", name="Strategy").check()
    for kind in ("Hard totals", "Soft totals", "Three cards"):
        page.get_by_label(kind).uncheck()
    school.start().await_question()
    expect(page.locator("#question")).to_contain_text("A pair of")
    assert "kinds=pairs" in page.url
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("P3.1 Show the hole card.")
    assert violations(page) == []
