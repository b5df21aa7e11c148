"""The exposure of a game's limits, saved or not. Nothing here changes anything."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Query, Response
from starlette.datastructures import ImmutableMultiDict

from cutcard.house.games.limit_sheets import (
    LimitSheet,
    bound_by,
    check_sheet,
    sheet_of,
    table_stamp,
)
from cutcard.house.office.games import game_limits
from cutcard.house.office.games.exposure import Exposure, exposure_of, largest_loss, within_loss
from cutcard.reports import exposure as exposure_words
from cutcard.rules.errors import CutcardError, Refusal, quoted
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game
from cutcard.rules.money import Currency
from cutcard.studies.exposure import (
    LEAST_CONFIDENCE,
    MOST_CONFIDENCE,
    MOST_ROUNDS,
    USUAL_CONFIDENCE,
    USUAL_ROUNDS,
)
from cutcard.studies.exposure.counter_wins import CounterWin, counter_wins
from cutcard.studies.exposure.survey.results import Survey
from cutcard.web.api.bodies import Word
from cutcard.web.office.access.guards import Office, TheOffice
from cutcard.web.office.forms import Form, FormValues
from cutcard.web.office.games.limits_form import boxes_of, read_sheet
from cutcard.web.office.page_request import PageRequest, ThePage
from cutcard.web.office.section import Section
from cutcard.web.pages.templating import templates
from cutcard.web.problems import Failure, refused
from cutcard.web.workers.progress import Progress
from cutcard.web.workers.studies import SURVEY, TheStudies

# The figures take a while, so these routes hold no transaction while they are worked out.
section = Section("/games/{game_id}/limits/{code}")

_ENDS = ("min", "max")
_ROUNDS = {str(10**power): 10**power for power in range(2, 10)}
_CONFIDENCES = {str(share): share for share in (0.9, 0.95, 0.99, 0.999, 0.9999)}


@dataclass(frozen=True)
class Proposal:
    boxes: dict[str, str]  # For the limits form.
    largest_loss: int
    counter: CounterWin | None  # As the table is dealt.


@dataclass(frozen=True)
class Panel:
    """What `exposure.html` and `counter.html` draw."""

    form: Form
    game: Game  # With the limits and the shuffle that the figures are for.
    exposure: Exposure
    weighed: str  # Tells the limits form at which limits a counter's win was shown.
    proposal: Proposal | None
    held_up_by: Failure | None  # A mistake in the limits, which are then the saved ones.
    progress: Progress | None  # Of the survey.

    words = exposure_words
    rounds = tuple((value, f"{rounds:,}") for value, rounds in _ROUNDS.items())
    confidences = tuple((value, f"{100 * share:g}%") for value, share in _CONFIDENCES.items())


def panel_for(page: PageRequest, rules: RuleFile, currency: Currency) -> Panel:
    """For the limits in the query, or else those of `rules`."""
    typed, held_up_by = page.typed, None
    if "table_max" in typed.fields:
        try:
            rules = bound_by(rules, read_sheet(typed, rules.game, currency))
        except CutcardError as error:
            held_up_by = refused(error)
    # The slower figures are left out until one of the forms asks, so that the page is quick.
    is_asked = bool({"rounds", "table_max"} & typed.fields.keys())
    survey = page.studies.survey(rules) if is_asked else None
    progress = page.studies.progress(SURVEY, rules.version) if is_asked and not survey else None
    rounds = _ROUNDS.get(typed.text("rounds"), USUAL_ROUNDS)
    confidence = _CONFIDENCES.get(typed.text("confidence"), USUAL_CONFIDENCE)
    try:
        proposal, failure = _proposal(typed, rules, currency, survey), None
    except CutcardError as error:
        proposal, failure = None, refused(error)
    shown = {"rounds": str(rounds), "confidence": str(confidence)}
    form = Form("", "", FormValues(ImmutableMultiDict({**typed.fields, **shown})), failure)
    exposure = exposure_of(rules, currency, survey, rounds, confidence)
    weighed = table_stamp(bound_by(rules, replace(exposure.limits, cut_card=True)))
    return Panel(form, rules.game, exposure, weighed, proposal, held_up_by, progress)


def _proposal(
    typed: FormValues, rules: RuleFile, currency: Currency, survey: Survey | None
) -> Proposal | None:
    loss = typed.optional("max_loss", currency.read)
    typed.check()
    if loss is None:
        return None
    proposed = within_loss(rules, currency, loss)
    wins = counter_wins(proposed.game, survey) if survey else None
    counter = wins.as_dealt(proposed.game) if wins else None
    return Proposal(boxes_of(sheet_of(proposed.game), currency), largest_loss(proposed), counter)


@section.pages.get("/exposure")
def exposure_panel(page: ThePage, game_id: str, code: str, version: str | None = None) -> Response:
    rules, currency = _saved(page, game_id, code, version)
    context = {"panel": panel_for(page, rules, currency), "currency": currency}
    # Not through `page.render`, which would use up the news that the next whole page should show.
    return templates.TemplateResponse(page.request, "office/exposure_parts.html", context)


def _saved(
    office: Office, game_id: str, code: str, version: str | None
) -> tuple[RuleFile, Currency]:
    with office.reading() as tx:
        saved = game_limits.find(tx, game_id, code, version)
        return game_limits.rules_of(tx, saved), tx.currency(saved.currency)


_Rounds = Annotated[int, Query(ge=1, le=MOST_ROUNDS)]
_Confidence = Annotated[float, Query(ge=LEAST_CONFIDENCE, le=MOST_CONFIDENCE)]
_Limits = Annotated[
    list[Word] | None,
    Query(max_length=100, description="Limits to try, such as `main.max=2500`, `table_max=9000`."),
]
_CutCard = Annotated[
    bool | None, Query(description="Try the table with its cut card, or without. Else as saved.")
]


@section.api.get("/exposure")
def get_exposure(
    office: TheOffice,
    studies: TheStudies,
    game_id: str,
    code: str,
    version: str | None = None,
    limit: _Limits = None,
    cut_card: _CutCard = None,
    rounds: _Rounds = USUAL_ROUNDS,
    confidence: _Confidence = USUAL_CONFIDENCE,
) -> Exposure:
    """The largest wins come at once. While `surveyed` is false, ask again for the rest."""
    rules, currency = _saved(office, game_id, code, version)
    if limit:
        sheet = _changed(sheet_of(rules.game), limit)
        check_sheet(rules.game, currency, sheet)
        rules = bound_by(rules, sheet)
    if cut_card is not None:
        rules = bound_by(rules, replace(sheet_of(rules.game), cut_card=cut_card))
    return exposure_of(rules, currency, studies.survey(rules), rounds, confidence)


@section.api.get("/proposal")
def propose_limits(
    office: TheOffice,
    game_id: str,
    code: str,
    max_loss: Annotated[int, Query(ge=0, lt=2**63)],
    version: str | None = None,
) -> LimitSheet:
    """Limits under which no round loses the house more than `max_loss`. They are not saved."""
    return sheet_of(within_loss(*_saved(office, game_id, code, version), max_loss).game)


def _changed(sheet: LimitSheet, changes: list[str]) -> LimitSheet:
    bets = dict(sheet.bets)
    for change in changes:
        name, _, amount = change.partition("=")
        bet, _, end = name.rpartition(".")
        if not (amount.isdecimal() and (name == "table_max" or (bet in bets and end in _ENDS))):
            sentence = f"{quoted(change)} is not a limit of this game, such as main.max=2500"
            raise Refusal("bad-request", sentence)
        if bet:
            bets[bet] = replace(bets[bet], **{end: int(amount)})
        else:
            sheet = replace(sheet, table_max=int(amount))
    most = max(stakes.max for stakes in bets.values())
    # The chips change no figure, so one that is now too large is no reason to refuse.
    chips = tuple(chip for chip in sheet.chips if chip <= most) or (most,)
    return replace(sheet, bets=bets, chips=chips)
