"""The players' pages as an installed app, which fills a phone and has no Back button."""

import io

import pytest
from matplotlib.image import imread

from tests.support.browser.company import Company
from tests.support.browser.layout import SCREENS
from tests.support.clients.operator import Operator

UNSAFE = """(inset) => [...document.querySelectorAll("a, button, input, h1, h2, p")]
    .filter((it) => it.checkVisibility() && !it.closest(".visually-hidden"))
    .filter((it) => {
        const { left, right, width } = it.getBoundingClientRect();
        return width > 1 && (left < inset || right > innerWidth - inset);
    })
    .map((it) => it.outerHTML.slice(0, 80))"""


def devtools(page, command, **parameters):
    return page.context.new_cdp_session(page).send(command, parameters)


def test_chromium_reads_the_manifest_and_each_icon_is_as_it_says(player, casino):
    """The headless shell calls every page installable, so this checks what that verdict needs."""
    read = devtools(player.sit("quantum").page, "Page.getAppManifest")
    manifest = read["manifest"]
    assert (read["errors"], manifest["name"], manifest["display"]) == ([], "cutcard", "kStandalone")
    assert manifest["startUrl"] == manifest["scope"] == casino.url
    assert casino.http.get(read["url"]).headers["content-type"] == "application/manifest+json"

    sizes = {icon["url"]: icon["sizes"] for icon in manifest["icons"]}
    assert set(sizes.values()) == {"192x192", "512x512"}
    sizes[player.page.locator("[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    for url, size in sizes.items():
        height, width, _ = imread(io.BytesIO(casino.http.get(url).content)).shape
        assert f"{width}x{height}" == size


def test_only_the_players_own_pages_offer_the_app(casino):
    shared, office = Company(casino).open("classic"), Operator(casino).cookie
    own, others = ["/", "/play/quantum", shared], ["/school", "/lab", "/office/games"]
    pages = {path: casino.http.get(path, headers=office) for path in own + others}
    assert all(page.status_code == 200 for page in pages.values())
    assert [path for path, page in pages.items() if 'rel="manifest"' in page.text] == own


@pytest.mark.parametrize(
    ("path", "way_back"),
    [("play/classic", "Lobby"), ("school", "Leave"), ("office", "cutcard office"), ("x", "lobby")],
)
def test_a_page_has_its_own_way_back_to_the_lobby(player, casino, path, way_back):
    Operator(casino)  # Or the office would ask to be set up.
    player.page.goto(casino.url + path)
    player.page.get_by_role("link", name=way_back).click()
    player.page.wait_for_url(casino.url)


def test_nothing_lies_under_the_notch_of_a_phone_on_its_side(visit, casino):
    player, inset = visit(SCREENS["phone on its side"], touch=True), 47
    page = player.page
    devtools(page, "Emulation.setSafeAreaInsetsOverride", insets={"left": inset, "right": inset})
    page.goto(casino.url)
    assert page.evaluate(UNSAFE, inset) == []
    player.sit("quantum")
    assert page.evaluate(UNSAFE, inset) == []
    player.press("Menu", "Settings")
    assert page.evaluate(UNSAFE, inset) == []
