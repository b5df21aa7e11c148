"""New versions of a game's rules: from files at start-up, from uploads, and from pay tables."""

from pathlib import PureWindowsPath
from typing import Any

import tomlkit
from sqlalchemy import Connection, insert, select, update

from cutcard.house.audit_log import AT_START, Change
from cutcard.house.catalogue import Catalogue
from cutcard.house.limits import check_playable
from cutcard.house.office import limit_book, releasing
from cutcard.house.office.desk import Desk, short
from cutcard.house.schema import games, rule_versions
from cutcard.rules.errors import Refusal, RuleError, quoted
from cutcard.rules.money import FUN
from cutcard.rules.rule_file import RuleFile
from cutcard.rules.toml_text import read_source

_LONGEST_FILE_NAME = 255


def adopt_files(db: Connection, catalogue: Catalogue) -> None:
    """A file that is new or changed goes live in FUN, and one that is gone leaves it.

    Other currencies keep what was reviewed. A file that is as it was at the last start changes
    nothing, so a restart never undoes an operator's work.
    """
    desk = Desk(db, catalogue, AT_START)
    last_start = {row.id: row.file_version for row in db.execute(select(games))}
    for id, file in catalogue.files.items():
        if last_start.get(id) != file.version:
            _make_newest(desk, file, afresh_in=FUN.code)
            db.execute(update(games).filter_by(id=id).values(file_version=file.version))
            releasing.put_in_production(desk, id, FUN.code, file.version)
    for id, version in last_start.items():
        if version and id not in catalogue.files:
            db.execute(update(games).filter_by(id=id).values(file_version=None))
            if releasing.in_production(desk, id, FUN.code) == version:
                releasing.put_in_production(desk, id, FUN.code, None)


def read_upload(desk: Desk, content: bytes, file_name: str, game_id: str | None) -> RuleFile:
    """For the game named or, without one, for the game that the file says it is."""
    name = PureWindowsPath(file_name).name  # Splits on both kinds of slash.
    if game_id:
        # Without an id or a name of its own a file takes them from what it is called, and a
        # browser calls a second download "quantum (1).toml".
        name = desk.catalogue.version_of(desk.db, game_id).name
    elif not (name and name.isprintable() and len(name) <= _LONGEST_FILE_NAME):
        raise RuleError(f"{quoted(file_name)} will not do as a file's name; use one like mine.toml")
    rules = RuleFile.parse(read_source(content, name), name)
    if game_id not in (None, rules.game.id):
        raise RuleError(
            f'this file is for {rules.game.id}; write id = "{game_id}" in it, '
            "or upload it as a new game"
        )
    return rules


def with_paytable(desk: Desk, game_id: str, bet: str, paytable: str) -> RuleFile:
    """The game's newest rules, with another of a side bet's pay tables in use."""
    rules = desk.catalogue.version_of(desk.db, game_id)
    if bet not in rules.game.side_bets:
        raise Refusal("no-such-bet", f"{rules.game.id} has no side bet {quoted(bet)}")
    if rules.game.side_bets[bet].paytable == paytable:
        return rules
    document = tomlkit.parse(rules.source)
    side_bets: Any = document["side_bets"]
    side_bets[bet]["paytable"] = paytable
    return RuleFile.parse(tomlkit.dumps(document), rules.name)


def add(desk: Desk, rules: RuleFile) -> None:
    """It starts in preview, whatever is in production."""
    check_playable(rules.game, rules.name)
    if desk.db.scalar(select(games.c.id).filter_by(newest_version=rules.version)):
        sentence = f"that changes nothing: the rules are those of version {short(rules.version)}"
        raise Refusal("same-version", sentence)
    is_new_game = not limit_book.all_of(desk, rules.game.id)
    _make_newest(desk, rules, afresh_in=FUN.code if is_new_game else None)


def _make_newest(desk: Desk, rules: RuleFile, afresh_in: str | None) -> None:
    db, id, version = desk.db, rules.game.id, rules.version
    if not db.scalar(select(rule_versions.c.version).filter_by(version=version)):
        name = rules.name.encode(errors="replace").decode()  # It may not be UTF-8.
        row = {"version": version, "game_id": id, "file_name": name, "source": rules.source}
        db.execute(insert(rule_versions), row)
    if before := db.scalar(select(games.c.newest_version).filter_by(id=id)):
        db.execute(update(games).filter_by(id=id).values(newest_version=version))
    else:
        db.execute(insert(games).values(id=id, newest_version=version, paused=False))
    limit_book.carry_over(desk, rules, afresh_in)
    if before != version:
        change = Change("Newest version", before and short(before), short(version))
        desk.record("add-version", f"games/{id}", change)
