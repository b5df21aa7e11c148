"""Amounts as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutcard.rules.errors import Refusal
from cutcard.rules.money import known_currencies

CURRENCIES = known_currencies()


def test_currencies_have_the_decimals_of_iso_4217():
    decimals = {code: CURRENCIES[code].decimals for code in ("FUN", "EUR", "JPY", "KWD", "CLF")}
    assert decimals == {"FUN": 2, "EUR": 2, "JPY": 0, "KWD": 3, "CLF": 4}
    assert "XAU" not in CURRENCIES


@pytest.mark.parametrize(
    ("code", "minor", "ways"),
    [
        ("EUR", 2500, ["25", " 25 ", "25.", "25,0", "25.00", "€25", "25 €", "25 eur", "EUR 25"]),
        ("EUR", 123_450, ["1,234.50", "1.234,5", "1 234,50", "1\u202f234,5", "1\u2019234.50"]),
        ("EUR", 100_000, ["1,000", "1 000", "1000.000"]),
        ("EUR", 29, ["0.29", ",29", "0,290"]),  # 0.29 * 100 is 28.999… in floating point.
        ("EUR", 9_007_199_254_740_993, ["90071992547409.93"]),  # No float holds it.
        ("INR", 123_456_700, ["12,34,567", "₹12,34,567.00"]),
        ("USD", 500, ["$5", "5$"]),
        ("MXN", 500, ["$5"]),
        ("GBP", 500, ["£5"]),
        ("FUN", 500, ["5 fun", "FUN 5"]),
        ("BDT", 500, ["৳5"]),
        ("JPY", 1000, ["1000", "1,000", "¥1,000", "\uffe5\uff11\uff10\uff10\uff10", "1000.00"]),
        ("JPY", 1_000_000, ["1.000.000", "1,000,000"]),
        ("KWD", 1250, ["1.250", "1.25", "1,25", "\u0661\u066b\u0662\u0665\u0660"]),
        ("KWD", 1_250_000, ["1250", "1,250.000", "1.250,000", "1 250"]),
        ("KWD", 5, ["0.005", "0,005"]),
    ],
)
def test_the_ways_to_write_an_amount(code, minor, ways):
    assert {way: CURRENCIES[code].read(way) for way in ways} == dict.fromkeys(ways, minor)


@pytest.mark.parametrize(
    ("code", "typed", "question"),
    [
        ("EUR", "1.000", "do you mean 1000 or 1?"),
        ("JPY", "5.000", "do you mean 5000 or 5?"),
        ("KWD", "1,250", "do you mean 1250 or 1.25?"),
    ],
)
def test_an_ambiguous_amount_is_queried(code, typed, question):
    with pytest.raises(Refusal) as refusal:
        CURRENCIES[code].read(typed)
    assert refusal.value.code == "ambiguous-amount"
    assert str(refusal.value).endswith(question)


@pytest.mark.parametrize(("code", "typed"), [("EUR", "0.005"), ("JPY", "99.5"), ("KWD", "1.0005")])
def test_nothing_is_rounded(code, typed):
    with pytest.raises(Refusal, match=f"would need rounding: {code} has"):
        CURRENCIES[code].read(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *["", ".", "-5", "5k", "1e3", "nan", "1_000", "1,2,3", "1.000.00", "12 34", "1,23,4.5"],
        *["25 USD", "$25", "£25", "25¢", "5²", "½", "9" * 5000],
    ],
    ids=lambda typed: typed[:10],
)
def test_what_is_not_an_amount_of_euros(typed):
    with pytest.raises(Refusal, match=r"write one such as 1,250\.00 EUR"):
        CURRENCIES["EUR"].read(typed)


@pytest.mark.parametrize(
    ("code", "ways"),
    [
        ("FUN", ["€5", "$5", "5 £", "¥5", "5 EUR", "€5 FUN"]),
        ("NZD", ["₪5", "US$5"]),  # The new sheqel is no New Zealand dollar.
        ("PKR", ["₹5"]),
        ("MXN", ["₱5"]),
        ("PHP", ["$5"]),
        ("INR", ["৳5"]),
    ],
)
def test_the_sign_or_code_of_another_currency_is_refused(code, ways):
    for way in ways:
        with pytest.raises(Refusal, match=f"is not an amount in {code}"):
            CURRENCIES[code].read(way)


@given(st.sampled_from(["JPY", "EUR", "KWD", "CLF"]), st.integers(0, 10**18))
def test_what_is_written_reads_back(code, minor):
    currency = CURRENCIES[code]
    assert currency.read(currency.figure(minor)) == currency.read(currency.write(minor)) == minor
