"""Definitions, results, top awards, bands, insurance, reveals and the date, in both forms."""

from dataclasses import replace
from datetime import date
from importlib.metadata import version

import numpy as np
import pytest

from cutcard.maths.reveals.frequencies import KindRates, Rates
from cutcard.reports.par_sheet import result_tables, volatility
from cutcard.reports.par_sheet.page import render_page
from cutcard.reports.par_sheet.spans import result_spans
from cutcard.rules import wording
from tests.reports.par_sheet.sheets import Page, open_workbook, row_of, sheet_of, small_sheet


@pytest.fixture(scope="module")
def forms():
    sheet = replace(small_sheet(), written=date(2031, 2, 3))
    return Page(render_page(sheet)), open_workbook(sheet, data_only=True)


def texts(page, book):
    return page.text, " ".join(str(cell) for sheet in book for row in sheet.values for cell in row)


def test_both_forms_define_each_line_and_name_their_date_version_and_play(forms):
    sheet = small_sheet()
    bets = sheet.game.side_bets.values()
    said = [wording.line_meaning(bet, line) for bet in bets for line in bet.lines]
    said += [f"2031-02-03, cutcard {version('cutcard')}", sheet.file.version]
    said += ["A push on any hand with no multiplier card when the dealer busts with exactly three"]
    said += [f"multiplier cards gets {sheet.strategy.by_chart.rtp:.2%}"]
    said += [f"{each.reveal[0]} ({each.kind})" for each in sheet.examples]
    assert len(sheet.examples) == 6
    for text in texts(*forms):
        assert [sentence for sentence in said if sentence not in text] == []


def test_the_contents_list_every_part_in_order(forms):
    attributes = forms[0].attributes
    links = [value[1:] for name, value in attributes if name == "href"]
    assert len(links) == render_page(small_sheet()).count(b"<h2")
    assert [value for name, value in attributes if name == "id" and value in links] == links


def test_the_results_add_up_to_the_headline_in_both_forms(forms):
    main, results = small_sheet().main, forms[1]["Results"]
    *rows, _ = result_tables.distribution(small_sheet()).rows
    on_page = [sum(row.cells[column].value for row in rows) for column in (0, 2)]
    in_book = [row_of(results, "Any result")[column].value for column in (1, 4)]
    assert on_page == pytest.approx([1, main.returns.ev]) == in_book
    deviation = row_of(results, "Standard deviation")[1].value
    assert deviation == pytest.approx(main.standard_deviation, abs=5e-4)


def test_ranges_hold_each_result_once():
    nets = [n / 2 for n in range(-16, 300)]
    chances = np.random.default_rng(0).random(len(nets))
    spans = result_spans(Rates(nets, [KindRates(1, chances, None, None)]))
    assert [sum(span.holds(net) for span in spans.values()) for net in nets] == [1] * len(nets)
    assert len(spans) < 50


def test_a_band_for_long_odds_is_lopsided_and_narrows_onto_the_return():
    sheet = small_sheet()
    table = next(each for each in volatility.bands(sheet) if each.title.startswith("21+3"))
    (*_, low, high), *_, (*_, late_low, late_high) = (
        [c.value for c in r.cells] for r in table.rows
    )
    returns = sheet.side_bets[0].returns
    assert high - returns.rtp > 1.15 * (returns.rtp - low)
    margin = 2.5758 * returns.standard_deviation / 10_000
    assert [late_low, late_high] == pytest.approx(
        [returns.rtp - margin, returns.rtp + margin], abs=3e-6
    )


def test_insurance_and_reveals_appear_only_in_a_game_that_has_them(forms):
    page, book = forms
    assert ["House edge", f"{23 / 311:.4%}"] in [row[:2] for row in page.rows]
    assert row_of(book["Insurance"], "Offered")[1].value == pytest.approx(1 / 13)
    plain = sheet_of('insurance_pays = "none"\nmax_split_hands = 1')
    (award, _), book = result_tables.top_award(plain).rows, open_workbook(plain)
    assert award.name == "Blackjack, 3 to 2"
    for text in texts(Page(render_page(plain)), book):
        assert not any(word in text for word in ("Insurance by", "How a reveal", "Errors apart"))
        assert "No figure was checked by simulation." in text
