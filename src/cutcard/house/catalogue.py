"""The games on offer, and the stored versions of their rules that rounds are pinned to."""

from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import Connection, insert, select

from cutcard.house.limits import check_playable
from cutcard.house.schema import rule_versions
from cutcard.rules.errors import Refusal, RuleError, quoted
from cutcard.rules.rule_file import SHIPPED, RuleFile, rule_files_in


def read_games(directories: Iterable[Path] = ()) -> list[RuleFile]:
    """The shipped games, and those in the user's directories."""
    files: dict[str, RuleFile] = {}
    for directory in (SHIPPED, *directories):
        paths = rule_files_in(directory)
        if not paths:
            raise RuleError(f"{directory}: there are no rule files here; their names end in .toml")
        for path in paths:
            file = RuleFile.read(path)
            if file.game.id in files:
                raise RuleError(
                    f"{path}: id: there is already a game called {file.game.id}; "
                    "rename the file, or give it an id of its own"
                )
            check_playable(file.game, path)
            files[file.game.id] = file
    return list(files.values())


class Catalogue:
    def __init__(self, files: Iterable[RuleFile]) -> None:
        # The games with most to show come first.
        ordered = sorted(files, key=lambda f: (not f.game.multipliers, not f.game.side_bets))
        self.games = {file.game.id: file for file in ordered}
        self._versions = {file.version: file for file in ordered}

    def store(self, db: Connection) -> None:
        stored = set(db.scalars(select(rule_versions.c.version)))
        for id, file in self.games.items():
            if file.version not in stored:
                name = file.name.encode(errors="replace").decode()  # It may not be UTF-8.
                db.execute(
                    insert(rule_versions).values(
                        version=file.version, game_id=id, file_name=name, source=file.source
                    )
                )

    def current(self, game_id: str) -> RuleFile:
        if game_id not in self.games:
            raise Refusal("no-such-game", f"there is no game {quoted(game_id)} here")
        return self.games[game_id]

    def pinned(self, db: Connection, version: str) -> RuleFile:
        """A stored version never changes, so it is read at most once."""
        if version not in self._versions:
            row = db.execute(select(rule_versions).filter_by(version=version)).one()
            self._versions[version] = RuleFile.parse(row.source, row.file_name)
        return self._versions[version]
