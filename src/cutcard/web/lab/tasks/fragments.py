"""Fills the templates of the pieces of the lab's page."""

from cutcard.reports import numbers
from cutcard.reports.html import FILTERS
from cutcard.reports.templating import environment_of
from cutcard.rules import wording


def _sampled(value: float, error: float, decimals: int, is_share: bool) -> str:
    write = numbers.percent if is_share else numbers.number
    return write(value, error, decimals).replace("-", "−")


_environment = environment_of("cutcard.web")
_environment.globals.update(wording=wording)
_environment.filters |= FILTERS | {"zip": zip, "sampled": _sampled}
_environment.filters["sentence"] = lambda words: words[:1].upper() + words[1:]


def fragment(template: str, **values: object) -> str:
    return _environment.get_template(f"lab/{template}.html").render(values)
