"""A game's versions come from files, uploads and pay tables, until they are discarded."""

import re
import tomllib
from pathlib import PureWindowsPath

from sqlalchemy import Connection, delete, insert, select, update

from cutcard.house.games import version_store
from cutcard.house.games.catalogue import Catalogue
from cutcard.house.games.limits import check_playable
from cutcard.house.office.audit_log import AT_START, Change
from cutcard.house.office.games import game_limits, production
from cutcard.house.office.games.production import GameStatus
from cutcard.house.office.transaction import Transaction, short
from cutcard.house.storage.schema import games, rule_versions, table_limits
from cutcard.rules.errors import Refusal, RuleError, listed, quoted
from cutcard.rules.files.rewriting import rewritten
from cutcard.rules.files.rule_file import RuleFile, is_shipped
from cutcard.rules.files.toml_text import read_source
from cutcard.rules.game import Game
from cutcard.rules.money import FUN

_LONGEST_FILE_NAME = 255
# A browser calls a second download "quantum (1).toml".
_COPY_NUMBER = re.compile(r"(?<=\S)( ?\(\d+\))+(?=\.[^.]*$)")


def adopt_files(db: Connection, catalogue: Catalogue) -> None:
    """A file that is new or changed goes live in FUN, and one that is gone leaves it.

    Other currencies keep what was reviewed. A file that is as it was at the last start changes
    nothing, so a restart never undoes an operator's work. Nor does an upgrade: a newly shipped game
    is left out if an uploaded one has its id.
    """
    tx = Transaction(db, catalogue, AT_START)
    last_start = {row.id: row.file_version for row in db.execute(select(games))}
    for id, file in list(catalogue.files.items()):
        if not last_start.get(id) and version_store.newest_of(db, id) and is_shipped(file):
            del catalogue.files[id]
        elif last_start.get(id) != file.version:
            _make_newest(tx, file)
            game_limits.carry_over(tx, file, file.version, afresh_in=[FUN.code])
            db.execute(update(games).filter_by(id=id).values(file_version=file.version))
            production.put_in_production(tx, id, FUN.code, file.version)
    for id, version in last_start.items():
        if version and id not in catalogue.files:
            db.execute(update(games).filter_by(id=id).values(file_version=None))
            if (live := game_limits.live_in(tx, id, FUN.code)) and live.version == version:
                production.put_in_production(tx, id, FUN.code, None)


def read_upload(tx: Transaction, content: bytes, file_name: str, game_id: str | None) -> RuleFile:
    """For the game named or, without one, for the game that the file says it is."""
    name = PureWindowsPath(file_name).name  # Splits on both kinds of slash.
    if game_id:
        # Without an id or a name of its own a file takes them from what it is called.
        name = tx.catalogue.version_of(tx.db, game_id).name
    elif not (name and name.isprintable() and len(name) <= _LONGEST_FILE_NAME):
        raise RuleError(f"{quoted(file_name)} will not do as a file's name; use one like mine.toml")
    else:
        name = _COPY_NUMBER.sub("", name)
    rules = RuleFile.parse(read_source(content, name), name)
    if game_id not in (None, rules.game.id):
        raise RuleError(
            f'this file is for {rules.game.id}; write id = "{game_id}" in it, '
            "or upload it as a new game"
        )
    _check_assumptions(tx, rules)
    return rules


def _check_assumptions(tx: Transaction, rules: RuleFile) -> None:
    """A stored version's text never changes, so new words for it would be lost."""
    if not version_store.has(tx.db, rules.game.id, rules.version):
        return
    if _stated(rules.game) - _stated(tx.rules(rules.version).game):
        raise Refusal(
            "same-version",
            f"the rules are those of version {short(rules.version)}, which keeps its own "
            "assumptions; leave yours out, or change another key too, such as the summary",
        )


def _stated(game: Game) -> set[str]:
    sections = game, game.multipliers
    return {each.assumptions for each in sections if each and each.assumptions}


def with_paytable(tx: Transaction, game_id: str, bet: str, paytable: str) -> RuleFile:
    """The game's newest rules, with another of a side bet's pay tables in use."""
    rules = tx.catalogue.version_of(tx.db, game_id)
    if bet not in rules.game.side_bets:
        raise Refusal("no-such-bet", f"{rules.game.id} has no side bet {quoted(bet)}")
    if rules.game.side_bets[bet].paytable == paytable:
        return rules
    document = tomllib.loads(rules.source)
    document["side_bets"][bet]["paytable"] = paytable
    return RuleFile.parse(rewritten(rules.source, document), rules.name)


def add(tx: Transaction, rules: RuleFile, current: str | None = None) -> GameStatus:
    """It starts in preview, whatever is in production. `current` is the game's stamp by default."""
    check_playable(rules.game, rules.name)
    before = version_store.newest_of(tx.db, rules.game.id)
    if before == rules.version:
        sentence = f"that changes nothing: the rules are those of version {short(rules.version)}"
        raise Refusal("same-version", sentence)
    if current is None:
        current = production.status(tx, rules.game.id).stamp if before else ""
    tx.check_stamp(current, "the versions or releases")
    _check_name(tx, rules)
    _make_newest(tx, rules)
    return production.status(tx, rules.game.id)


def _check_name(tx: Transaction, rules: RuleFile) -> None:
    """Neither a player nor an operator could tell two games of one name apart."""
    newest = production.newest_games(tx)
    namesakes = {game.id for game in newest if game.name.casefold() == rules.game.name.casefold()}
    if namesakes and rules.game.id not in namesakes:
        raise Refusal(
            "same-name",
            f"the game {min(namesakes)} is already called {quoted(rules.game.name)}; upload this "
            "file on its page as a new version, or write another name in it",
        )


def _make_newest(tx: Transaction, rules: RuleFile) -> None:
    """A version that comes again starts again: it gets today's limits, and has no review."""
    db, id, version = tx.db, rules.game.id, rules.version
    before = version_store.newest_of(db, id)
    if before == version:
        return
    if not db.scalar(select(rule_versions.c.version).filter_by(version=version)):
        name = rules.name.encode(errors="replace").decode()  # It may not be UTF-8.
        row = {"version": version, "game_id": id, "file_name": name, "source": rules.source}
        db.execute(insert(rule_versions), row)
    else:
        version_store.mark(db, version, discarded=False)
    if not db.execute(update(games).filter_by(id=id).values(newest_version=version)).rowcount:
        db.execute(insert(games).values(id=id, newest_version=version, paused=False))
    everywhere = {each.currency for each in game_limits.all_of(tx, id)}
    game_limits.carry_over(tx, rules, before, afresh_in=everywhere)
    change = Change("Newest version", before and short(before), short(version))
    tx.record("add-version", f"games/{id}", change)


def discard(tx: Transaction, game_id: str, version: str) -> None:
    """Its rules stay stored for its rounds. If it was the newest, the one before it is again."""
    version = tx.catalogue.version_of(tx.db, game_id, version).version
    game = production.status(tx, game_id)
    line = next((each for each in game.versions if each.version == version), None)
    if line is None:
        return
    tx.check_stamp(line.stamp, "this version's limits or releases")
    _check_withdrawn(game, version)
    others = [each.version for each in game.versions if each is not line]
    if not others:
        raise Refusal("in-use", "this is the game's only version; remove the game instead")
    game_limits.erase_lapsed_reviews(tx, game_id)
    changes = [Change("Version", short(version), None)]
    if version == game.newest_version:
        # A currency that was opened during the trial stays open.
        game_limits.carry_over(tx, tx.rules(others[0]), version)
        tx.db.execute(update(games).filter_by(id=game_id).values(newest_version=others[0]))
        changes.append(Change("Newest version", short(version), short(others[0])))
    _mark_discarded(tx, [version])
    tx.record("discard-version", f"games/{game_id}", *changes)


def remove(tx: Transaction, game_id: str) -> None:
    """Discards every version. The game's own row stays, since its rounds ask for its features."""
    if version_store.is_removed(tx.db, game_id):
        return
    game = production.status(tx, game_id)
    tx.check_stamp(game.stamp, "this game")
    if game_id in tx.catalogue.files:
        sentence = "this game comes from a file that the server reads at start-up"
        raise Refusal("in-use", f"{sentence}, so it can be withdrawn but not removed")
    _check_withdrawn(game)
    _mark_discarded(tx, [each.version for each in game.versions])
    tx.record("remove-game", f"games/{game_id}", Change("Game", game.name, None))


def _check_withdrawn(game: GameStatus, version: str | None = None) -> None:
    live = [each.production for each in game.currencies if each.production]
    if codes := [each.currency for each in live if version in (None, each.version)]:
        raise Refusal("in-use", f"it is in production in {listed(codes, 'and')}; withdraw it first")


def _mark_discarded(tx: Transaction, versions: list[str]) -> None:
    tx.db.execute(delete(table_limits).where(table_limits.c.rule_version.in_(versions)))
    for version in versions:
        version_store.mark(tx.db, version, discarded=True)
