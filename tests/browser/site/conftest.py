import pytest

from tests.support.browser.example_site import example_site
from tests.support.browser.player import BrowserPlayer

# Every message that the site's page is sent, whoever from.
LISTEN = "window.heard = []; addEventListener('message', ({ data }) => heard.push(data))"


@pytest.fixture
def site(casino, tmp_path):
    with example_site(casino, tmp_path) as site:
        casino.other_sites.append(site.url)
        yield site


class Visitor:
    """Someone at the example site, in a browser that blocks third-party cookies."""

    def __init__(self, player, site):
        self.page, self._casino = player.page, player.casino
        self.page.add_init_script(LISTEN)
        devtools = self.page.context.new_cdp_session(self.page)
        devtools.send("Network.enable")
        devtools.send("Network.setCookieControls", {"enableThirdPartyCookieRestriction": True})
        self.page.goto(site.url)

    def sign_in(self, name="ann"):
        self.page.get_by_label("Name").fill(name)
        self.press("Sign in")
        self.hears("ready")
        return self.table

    def press(self, label):
        self.page.get_by_role("button", name=label).click()
        self.page.locator("#desk:not([disabled])").wait_for(state="attached")

    @property
    def frame(self):
        return self.page.locator("iframe").first.element_handle().content_frame()

    @property
    def table(self):
        return BrowserPlayer(self.frame, self._casino).wait()

    def show(self, url):
        """In a new frame, which the example's own script does not listen to."""
        self.page.evaluate(
            "src => game.before(Object.assign(document.createElement('iframe'), {src}))",
            url,
        )

    def tell(self, kind):
        post = "(frame, type) => frame.contentWindow.postMessage({ type }, '*')"
        self.page.locator("iframe").first.evaluate(post, kind)

    def hears(self, kind):
        """Waits for such a message, and takes it with all those before it."""
        self.page.wait_for_function("type => heard.some(m => m.type === type)", arg=kind)
        taken = "type => heard.splice(0, heard.findIndex(m => m.type === type) + 1)"
        messages = self.page.evaluate(taken, kind)
        assert {each.pop("source") for each in messages} == {"cutcard"}
        return messages


@pytest.fixture
def visitor(visit, site):
    return Visitor(visit(), site)
