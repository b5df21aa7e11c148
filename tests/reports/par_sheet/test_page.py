import re
from dataclasses import replace

import pytest

from cutcard.maths.side_bets.analysis import analyse_side_bet
from cutcard.reports.main_bet import statistics
from cutcard.reports.par_sheet.page import render_page
from tests.reports.par_sheet.sheets import BETS, Page, small_sheet


@pytest.fixture(scope="module")
def html():
    return render_page(small_sheet())


@pytest.fixture(scope="module")
def page(html):
    return Page(html)


def figure_row(page, figure):
    return next(row for row in page.rows if row[0] == f"{figure.name} {figure.meaning}")


def test_main_bet_has_the_analysers_figures(page):
    main = small_sheet().main
    shown = [[figure.name, figure_row(page, figure)[1]] for figure in statistics(main)]
    assert ["RTP", f"{main.returns.rtp:.4%}"] in shown
    assert ["EV", f"{main.returns.ev:.6f}"] in shown
    assert ["Standard deviation", f"{main.variance**0.5:.3f}"] in shown
    assert ["Push", f"{main.outcomes.push:.2%}"] in shown
    for kind in main.kinds:
        assert [f"{kind.chance:.4%}", f"{kind.returns.ev:.6f}"] in [row[2:4] for row in page.rows]


@pytest.mark.parametrize("bet", BETS)
def test_side_bet_lines_are_the_analysers(page, bet):
    shown = [row[:3] + row[4:5] for row in page.rows]
    for line in analyse_side_bet(small_sheet().game, bet).returns.lines:
        figures = [f"{line.probability:.8f}", f"{line.contribution:.4%}"]
        assert [line.name, str(line.odds), *figures] in shown


def test_every_pay_table_and_up_card_is_shown(page):
    _, tables, by_upcard = small_sheet().side_bets
    assert ["RTP", *(f"{table.rtp:.4%}" for table in tables.by_paytable.values())] in page.rows
    assert ["8", f"{by_upcard.by_upcard['8'].rtp:.4%}"] in [row[0:3:2] for row in page.rows]


def test_dealer_rows_belong_to_their_up_cards():
    dealer = small_sheet().dealer
    assert dealer["A"]["blackjack"] == pytest.approx(96 / 311)
    assert dealer["T"]["blackjack"] == pytest.approx(24 / 311)
    assert dealer["9"]["blackjack"] == 0


def test_chart_is_in_letters(page):
    for rows in small_sheet().chart.sections.values():
        assert all([row.hand, *row.plays] in page.rows for row in rows)


def test_an_error_is_shown_only_where_there_is_one(page):
    sheet = small_sheet()
    main = replace(sheet.main, returns=replace(sheet.main.returns, rtp_error=0.000012))
    sampled = Page(render_page(replace(sheet, main=main)))
    rtp = statistics(main)[0]
    assert figure_row(sampled, rtp)[1:3] == [f"{main.returns.rtp:.4%} ± 0.0012%", "sampled"]
    assert figure_row(page, rtp)[1:3] == [f"{main.returns.rtp:.4%}", "exact"]


def test_a_win_that_no_cards_reach_is_called_an_upper_bound(page):
    sheet = small_sheet()
    unreached = replace(sheet, largest_win=replace(sheet.largest_win, reached_by=None))
    assert "is an upper bound" in Page(render_page(unreached)).text
    assert "is an upper bound" not in page.text


def test_page_needs_nothing_but_itself(html, page):
    assert "svg" in page.tags
    assert not page.tags & {"script", "link", "img", "image", "iframe", "object"}
    links = [value for name, value in page.attributes if name.endswith(("href", "src"))]
    assert all(link.startswith("#") for link in links + re.findall(r"url\((.)", html.decode()))
    assert b"@import" not in html
