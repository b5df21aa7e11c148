from cutcard.reports.floor_pack.page import render_page
from tests.reports.floor_pack.packs import pack_of, page_sizes


def test_the_fullest_cards_and_signs_print_on_a_page_each(browser):
    with browser.new_context() as context:
        page = context.new_page()
        for name in ("bust-bonus", "quantum"):
            pack = pack_of(name)
            page.set_content(render_page(pack._replace(parts=pack.parts[3:])).decode())
            page.evaluate("document.fonts.ready")
            printed = page.pdf(format="Letter", prefer_css_page_size=True)  # A4 is taller.
            assert page_sizes(printed) == {(4, 9): 2, (8, 11): 1}
