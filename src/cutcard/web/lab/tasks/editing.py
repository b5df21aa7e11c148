"""The editor: a draft, with any change made to it, as the page should now show it."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from cutcard.house.games.limits import check_playable
from cutcard.house.stamps import check_stamp
from cutcard.maths.work import Work
from cutcard.rules.errors import Refusal, RuleError
from cutcard.rules.files.library import library_bets, with_bet
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.files.toml_text import read_source, read_toml
from cutcard.rules.game import MAIN, Game
from cutcard.rules.odds import Odds
from cutcard.rules.section import KeyPath
from cutcard.rules.summary import TABLE_KEYS
from cutcard.studies.paytables import PaytableOdds, with_table
from cutcard.web.lab.asks import Answer, Draft, Edit, Editing, Upload
from cutcard.web.lab.editor import labels
from cutcard.web.lab.editor.controls import SPANS
from cutcard.web.lab.editor.edits import edited
from cutcard.web.lab.editor.fields import Field, form_of
from cutcard.web.lab.editor.mistakes import Mistake, mistakes_in
from cutcard.web.lab.editor.shapes import of_section
from cutcard.web.lab.tasks.fragments import fragment
from cutcard.web.lab.tasks.stamps import draft_stamp, figures_stamp, game_stamp

_MOST_VALUES = 5000  # More than the largest game has, so only a file with mistakes meets it.


def warm_up(_: None, work: Work) -> Answer:
    return show(Editing(draft=Draft(name="game.toml", source="decks = 6")), work)


def read_upload(upload: Upload, _: Work) -> Answer:
    """One with mistakes is let in, since the lab is where to mend them."""
    source = read_source(upload.content, upload.name)
    return {"name": f"{PurePath(upload.name).stem[:200]}.toml", "source": source}


def show(ask: Editing, _: Work) -> Answer:
    draft, bet, line = ask.draft, ask.bet, ask.line
    added: KeyPath = ()
    if ask.edit:
        check_stamp(ask.edit.stamp, draft_stamp(draft), "the draft")
        source, added = _changed(draft, ask.edit)
        draft = draft.model_copy(update={"source": source})
    match added:
        case ("side_bets", str(bet)):
            line = None
        case ("side_bets", _, "lines", int(line)):
            pass
    rules, mistakes = _checked(draft)
    form = _form(draft, rules, mistakes)
    bets = form.children["side_bets"].children if form else {}
    if form and bet not in bets:
        bet, line = MAIN, None
    shown = {
        "form": form,
        "bet": bet,
        "open_line": line,
        "mistakes": mistakes,
        "game": rules and rules.game,
    }
    return {
        "source": draft.source,
        "stamp": draft_stamp(draft),
        "file_name": _file_name(draft, ask.start),
        "title": (form and form.children["name"].values[0].strip()) or draft.name,
        "bet": bet,
        "bet_ids": form and [MAIN, *bets],
        "line": line,
        "added": form.nearest(added).id if form and added else None,
        "mistakes": [{"line": each.line, "problem": each.problem} for each in mistakes],
        "game": rules and _about(rules.game),
        "html": {
            "bets": form and fragment("bets", **shown),
            "form": fragment("form", table_keys=TABLE_KEYS, labels=labels, spans=SPANS, **shown),
            "mistakes": fragment("mistakes", **shown),
            "assumptions": rules and fragment("assumptions", **shown),
            "holds": rules and fragment("holds", side_bet=rules.game.side_bets.get(bet)),
            "library": fragment("library", library=library_bets().values(), taken=bets),
        },
    }


def _file_name(draft: Draft, start: str) -> str:
    """That of the file it began as, until it is given another name or id."""
    with suppress(RuleError, Refusal, RecursionError):
        now, before = _document(draft), read_toml(start, draft.name)
        # A file that does not name its game is named by its own name, which must then stay.
        for key in ("name", "id") if "name" in now else ():
            words = re.findall(r"[\w+]+", str(now.get(key, "")).lower())
            if words and now[key] != before.get(key):
                return f"{'-'.join(words)[:60]}.toml"
    return draft.name


def _changed(draft: Draft, edit: Edit) -> tuple[str, KeyPath]:
    if edit.do == "borrow":
        id = "".join(edit.values)
        return with_bet(draft.rules().source, id), ("side_bets", id)
    if edit.do == "adopt":  # The key is that of the bet, and the values are line, odds, line, odds.
        odds = dict(zip(edit.values[::2], map(Odds.read, edit.values[1::2]), strict=False))
        bet = "".join(map(str, edit.key[1:]))
        return with_table(draft.rules().source, bet, PaytableOdds("chosen", odds)), ()
    _document(draft)
    rules, _ = _checked(draft)
    return edited(rules.source if rules else draft.source, edit)


def _checked(draft: Draft) -> tuple[RuleFile | None, list[Mistake]]:
    try:
        rules = draft.rules()
        check_playable(rules.game, draft.name)
    except RuleError as error:
        return None, mistakes_in(draft, error)
    return rules, []


def _document(draft: Draft) -> dict[str, Any]:
    document = read_toml(draft.source, draft.name)
    if _size(document) > _MOST_VALUES:
        raise Refusal("not-in-form", "the rule file is too large for the form; change it as TOML")
    return document


def _size(value: object) -> int:
    """Its tables and the items of its lists, each of which the form would draw."""
    if isinstance(value, dict):
        return 1 + sum(map(_size, value.values()))
    return sum(_size(item) or 1 for item in value) if isinstance(value, list) else 0


def _form(draft: Draft, rules: RuleFile | None, mistakes: list[Mistake]) -> Field | None:
    """None if the text is not even TOML."""
    with suppress(RuleError, Refusal, RecursionError):
        full = draft.model_copy(update={"source": rules.source}) if rules else draft
        unnamed = RuleFile.parse("format = 1", draft.name).game
        document = {"id": unnamed.id, "name": unnamed.name} | _document(full)
        return form_of(of_section(Game), document, mistakes)
    return None


def _about(game: Game) -> Answer:
    bets: list[Answer] = [{"id": MAIN, "stamp": figures_stamp(game, MAIN)}]
    bets += (
        {
            "id": id,
            "stamp": figures_stamp(game, id),
            "odds": {line.name: str(line.odds(bet.paytable)) for line in bet.lines},
        }
        for id, bet in game.side_bets.items()
    )
    return {"name": game.name, "stamp": game_stamp(game), "bets": bets}
