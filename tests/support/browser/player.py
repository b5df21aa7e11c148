"""Plays at the table as a person does: by the labels on its chips, spots and buttons."""

import re

from playwright.sync_api import expect


class BrowserPlayer:
    def __init__(self, page, casino, touch=False):
        self.page = page
        self.casino = casino
        self._touch = touch

    def sit(self, game):
        self.page.goto(f"{self.casino.url}play/{game}")
        return self.wait()

    def join(self, link):
        """Comes to a shared table, as a watcher unless already seated."""
        self.page.goto(link)
        return self.wait()

    def take_seat(self, seat, name=None):
        """The table asks for a name the first time."""
        self.touch(self.page.locator(f".take-seat[data-seat='{seat}']"))
        if name:
            self.page.get_by_role("textbox", name="Your name at the table").fill(name)
            self.touch(self.button("Sit down"))
        self.page.locator(f".seat-spots.yours[data-seat='{seat}']").wait_for(state="attached")
        return self

    def sees(self, words, selector="#notice"):
        """In company, things happen without a press to wait for."""
        expect(self.page.locator(selector)).to_contain_text(words, timeout=30_000)
        return self

    def reload(self):
        self.page.reload()
        return self.wait()

    def wait(self):
        self.page.locator("#dock[aria-busy=false]").wait_for(timeout=60_000)
        return self

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def spot(self, name):
        escaped = re.escape(name).replace("/", r"\/")
        return self.page.get_by_role("button", name=re.compile(f"^{escaped}(:|$)"))

    def stake_on(self, name):
        """As a screen reader is told it."""
        return self.spot(name).locator(".name").text_content().removeprefix(name).lstrip(": ")

    def touch(self, target):
        target.tap() if self._touch else target.click()

    def bet(self, chip, *spots):
        self.touch(self.page.get_by_role("radio", name=f"{chip} chip", exact=True))
        for name in spots:
            self.touch(self.spot(name))
        return self

    def bet_golden_chip(self, spot):
        self.touch(self.page.get_by_role("radio", name="Golden Chip").first)
        self.touch(self.spot(spot))
        return self

    def press(self, *labels):
        for label in labels:
            self.touch(self.button(label))
            self.wait()
        return self

    def deal(self, shoe, reveal="", button="Deal"):
        self.casino.shuffler.stack(shoe, reveal)
        return self.press(button)

    def post(self, route, **body):
        """As this player, but behind the page's back, as another window would."""
        reply = self.page.request.post(f"{self.casino.url}api/v1/{route}", data=body)
        assert reply.ok, reply.text()
        return reply.json()

    def arrange(self, game, bets, shoe, reveal="", actions=(), **fields):
        """Plays behind the page's back and then sits down: quicker than pressing every button."""
        self.page.request.get(f"{self.casino.url}play/{game}")  # Makes a guest, if need be.
        self.casino.shuffler.stack(shoe, reveal)
        round = self.post("rounds", game=game, bets=bets, **fields)
        for action in actions:
            round = self.post(f"rounds/{round['id']}/actions", step=round["step"], action=action)
        return self.sit(f"{game}?currency={round['currency']}")

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()
        return self

    def switch(self, name, on):
        self.press("Menu", "Settings")
        self.page.get_by_role("switch", name=re.compile(f"^{re.escape(name)}")).set_checked(on)
        return self.press("Close")

    @property
    def balance(self):
        return self.page.locator("#balance").inner_text()

    @property
    def total_bet(self):
        return self.page.locator("#total-bet").inner_text()

    @property
    def golden_chips(self):
        chips = self.page.get_by_role("radio", name="Golden Chip").all()
        return [chip.get_attribute("aria-label") for chip in chips]

    @property
    def notice(self):
        return "".join(self.page.locator("#notice b").all_text_contents())

    @property
    def explanation(self):
        return "".join(self.page.locator("#notice small").all_text_contents())

    @property
    def commentary(self):
        return self.page.get_by_role("log").locator("p").all_text_contents()

    @property
    def results(self):
        rows = self.page.locator("#results li").all_text_contents()
        return [" ".join(row.split()) for row in rows]

    @property
    def open_buttons(self):
        return self.page.locator("[data-control]:visible:enabled > span").all_text_contents()

    def totals(self, seat):
        return self.page.locator(f".seat-hands[data-seat='{seat}'] .total").all_inner_texts()

    def cards(self, selector):
        """From left to right as drawn; a face-down card is empty."""
        return self.page.locator(f"{selector} .card").evaluate_all(
            """cards => cards
                .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
                .map(card => card.dataset.card)"""
        )
