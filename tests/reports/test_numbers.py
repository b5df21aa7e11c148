import pytest

from cutcard.reports.numbers import amount, number, percent, rounded, shares
from cutcard.rules.money import FUN, Currency


@pytest.mark.parametrize(
    ("value", "error", "shown"),
    [
        (38.515593, 0.011992, "38.516 ± 0.012"),
        (0.058995, 0.000041, "0.05900 ± 0.00004"),
        (12.5753, 0.0203, "12.58 ± 0.02"),
        (12.5753, 0.096, "12.58 ± 0.10"),
        (489.2, 24, "490 ± 20"),
        (123_456.7, 6789, "123,000 ± 7,000"),
        (-0.004, 0.3, "0.0 ± 0.3"),
        (1.23456789, 1e-9, "1.234568"),
        (1.23456789, 0, "1.234568"),
    ],
)
def test_a_figure_stops_where_its_error_begins(value, error, shown):
    assert number(value + 1e-12, error) == shown
    assert rounded(value + 1e-12, error) == shown.split(" ± ")[0]


@pytest.mark.parametrize(
    ("error", "shown"), [(0, [0.3334, 0.3333, 0.3333]), (0.004, [0.334, 0.333, 0.333])]
)
def test_the_parts_of_a_whole_add_up_as_they_are_printed(error, shown):
    assert shares([0.33334, 0.33333, 0.33333], error) == shown


def test_shares_and_money_follow_the_same_rule():
    assert percent(0.32281, 0.000187) == "32.28% ± 0.02"
    assert amount(FUN, 1_234_567, 4321) == "12,350 FUN ± 40"
    assert amount(Currency("JPY", 0), 1234.4, 0.2) == "1,234 JPY"


@pytest.mark.parametrize(
    ("minor", "shown"), [(100_712_345, "1,010,000 FUN"), (4_029, "40.3 FUN"), (40, "0.40 FUN")]
)
def test_a_round_figure_of_money_has_no_places_after_its_last_digit(minor, shown):
    assert amount(FUN, minor, digits=3) == shown
