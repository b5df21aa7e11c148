"""The lab in a browser's tab, as a designer works it."""

from playwright.sync_api import expect

LAPTOP = {"width": 1440, "height": 900}
PATIENT = {"timeout": 180_000}  # The first run on a machine compiles the kernels.
PASTED = """Hand\tReno\tVegas
Suited 888\t300 to 1\t200:1
Suited 789\t50\t60
Unsuited 888\t25\t30
Unsuited 789\t10\t10
Any suited bust\t5\t4
Any bust\t2\t2
"""


class LabPage:
    def __init__(self, page, casino, edge="6.14%"):
        self.page = page
        page.goto(f"{casino.url}lab")
        self.shows(edge)

    def shows(self, edge):
        tile = self.page.locator(".tiles dt:text-is('House edge') + dd")
        expect(tile).to_have_text(edge, **PATIENT)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def box(self, label):
        return self.page.get_by_label(label, exact=True)

    def open(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def rename(self, name):
        self.button("Main bet").click()
        expect(self.box("Decks")).to_be_visible()
        if not self.box("Name").is_visible():
            self.page.get_by_text("Name and look", exact=True).click()
        self.box("Name").fill(name)
        expect(self.page.locator("h1")).to_have_text(name)

    def download(self):
        self.button("Download…").click()
        with self.page.expect_download() as download:
            self.page.locator("#save-rules").click()
        return download.value.suggested_filename, download.value.path().read_text("utf-8")

    def hold(self, route):
        """Keeps such requests waiting, and returns the list that they join."""
        held = []
        self.page.route(f"**/lab/{route}", lambda request: held.append(request))
        return held
