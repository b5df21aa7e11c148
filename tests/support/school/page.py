"""The school's page, as a pupil uses it."""

from playwright.sync_api import expect


class SchoolPage:
    def __init__(self, player):
        self.page, self._url = player.page, player.casino.url
        self._touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        self.standing = None

    def open(self, query=""):
        self.page.goto(f"{self._url}school?{query}")
        return self

    def start(self):
        pace = self.page.get_by_label("Cards are dealt")
        if pace.is_visible():
            pace.select_option("At once")
        return self._marked(lambda: self.press(self.page.get_by_role("button", name="Start")))

    def press(self, target):
        if self._touch:
            target.tap()
        else:
            target.press("Enter")

    def await_question(self):
        expect(self.page.locator("#asking.open")).to_be_visible(timeout=30_000)
        expect(self.page.locator("#question b")).to_have_text(self.standing["question"]["text"])

    def enter(self, choice, typed=""):
        """By touch alone, or by keys alone."""
        page = self.page
        if not self._touch:
            key = next(c["key"] for c in self.standing["question"]["choices"] if c["id"] == choice)
            page.keyboard.type(typed)
            return page.keyboard.press("Enter" if choice == "pay" else key.lower())
        for character in typed:
            page.locator(f"[data-types='{character}']").tap()
        return page.locator(f"[data-choice='{choice}']").tap()

    def answer(self, choice, typed=""):
        self.await_question()
        return self._marked(lambda: self.enter(choice, typed))

    def _marked(self, act):
        with self.page.expect_response("**/school/answers", timeout=90_000) as reply:
            act()
        self.standing = reply.value.json()
        return self
