"""Finds and reads rule files."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from cutcard.rules.errors import RuleError, quoted, suggestion
from cutcard.rules.files.library import library_bets
from cutcard.rules.files.named_bets import in_full
from cutcard.rules.files.overrides import overridden
from cutcard.rules.files.toml_text import read_source, read_toml, unpasted
from cutcard.rules.game import USUAL_DECKS, Game
from cutcard.rules.section import Mistake, mistakes

SHIPPED = Path(__file__).parents[2] / "games"


@dataclass(frozen=True, slots=True)
class RuleFile:
    """A rule file's text and the game that it describes."""

    name: str
    source: str  # With any bet that it takes by name written out in full.
    game: Game
    version: str  # A hash of what the file says, less its comments, spacing and assumptions.

    @classmethod
    def parse(
        cls,
        source: str,
        path: str | Path,
        overrides: Mapping[str, object] | None = None,
        bets: Sequence[str] = (),
    ) -> Self:
        """`path` names the file in messages, and the game too unless the file does. Any of `bets`
        that the game lacks is added from the library.
        """
        stem, overrides = Path(path).stem, overrides or {}
        defaults = {"id": _id_from(stem), "name": stem[:60]}
        source = unpasted(source)
        written = _read_toml(source, path)
        if not written:  # More likely a failed save than a wish for every default.
            raise RuleError(f"{path}: the file has no keys; write at least one, such as decks = 6")
        try:
            decks = _decks(written, overrides)
            full = _in_full(written, decks)
            document = overridden(_with_bets(defaults | full, bets, decks), overrides)
            document = _in_full(document, decks)  # An override may name a bet too.
            said = _said(document)
            game = Game.model_validate(document)
            if full != written:
                source = _written_out(source, full["side_bets"])
                if not (overrides or bets):  # The hash must be that of the text that is stored.
                    said = _said(defaults | _read_toml(source, path))
        except ValidationError as error:
            raise RuleError("\n".join(f"{path}: {found}" for found in mistakes(error))) from None
        except Mistake as mistake:
            raise RuleError(f"{path}: {mistake.in_words}") from None
        except RuleError:
            raise
        except (ValueError, RecursionError):
            raise RuleError(f"{path}: a number is too long or keys are nested too deeply") from None
        return cls(Path(path).name, source, game, hashlib.sha256(said.encode()).hexdigest())

    @classmethod
    def read(
        cls, path: Path, overrides: Mapping[str, object] | None = None, bets: Sequence[str] = ()
    ) -> Self:
        source = read_source(path, path)
        return cls.parse(source, path.name if path.parent == SHIPPED else path, overrides, bets)


def _decks(written: dict[str, Any], overrides: Mapping[str, object]) -> object:
    changed = overridden({}, {k: v for k, v in overrides.items() if k.strip() == "decks"})
    return (written | changed).get("decks", USUAL_DECKS)


def _in_full(document: dict[str, Any], decks: object) -> dict[str, Any]:
    if "side_bets" not in document:
        return document
    return document | {"side_bets": in_full(document["side_bets"], decks)}


def _with_bets(document: dict[str, Any], bets: Sequence[str], decks: object) -> dict[str, Any]:
    own = document.get("side_bets", {})
    if not (bets and isinstance(own, dict)):
        return document  # The check of the whole file will say what is wrong.
    library = library_bets(decks)
    for bet in bets:
        if bet not in library | own:
            raise RuleError(f"there is no side bet {quoted(bet)}; {suggestion(bet, library | own)}")
    added = {bet: library[bet].keys for bet in bets if bet not in own}
    return document | {"side_bets": own | added}


def _said(document: dict[str, Any]) -> str:
    """Assumptions change no round, so a version's limits and reviews outlast a change of them."""
    rules = _without_assumptions(document)
    if isinstance(multipliers := rules.get("multipliers"), dict):
        rules["multipliers"] = _without_assumptions(multipliers)
    return json.dumps(rules, separators=(",", ":"), default=str)


def _without_assumptions(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key != "assumptions"}


def _written_out(source: str, side_bets: dict[str, Any]) -> str:
    # Imported here because few files name a bet, and the rest need not wait for tomlkit.
    from cutcard.rules.files.rewriting import with_side_bets

    return with_side_bets(source, side_bets)


def _id_from(stem: str) -> str:
    unaccented = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9][a-z0-9+_]*", unaccented.lower()))[:40] or "game"


def _read_toml(source: str, path: str | Path) -> dict[str, Any]:
    return read_toml(source, path, "rule file", 'blackjack_pays = "3:2"')


def rule_files_in(directory: Path) -> list[Path]:
    """Hidden files are left out: editors and macOS leave them beside the real ones."""
    try:
        paths = [path for path in directory.iterdir() if path.suffix.lower() == ".toml"]
    except OSError as error:
        raise RuleError(f"{directory}: cannot list rule files: {error.strerror}") from None
    return sorted((p for p in paths if not p.name.startswith(".")), key=lambda path: path.stem)


def find_rule_file(game: str | PathLike[str]) -> Path:
    """The file behind a shipped game's id, or behind a path."""
    shipped = {path.stem: path for path in rule_files_in(SHIPPED)}
    if isinstance(game, str):
        if path := shipped.get(game.strip().lower()):
            return path
        looks_like_path = game.isprintable() and re.search(r"[./\\]", game)
        if not (looks_like_path or _is_file(game)):
            raise RuleError(
                f"there is no game {quoted(game)} and no rule file of that name; "
                f"{suggestion(game, shipped)}"
            )
    return Path(game)


def _is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except OSError:  # A name too long to be one.
        return False


def load_game(game: str | PathLike[str], overrides: Mapping[str, object] | None = None) -> Game:
    """A shipped game by its id, or the game in a rule file, with any keys overridden."""
    return RuleFile.read(find_rule_file(game), overrides).game
