"""Finding typed words in stored text, whatever the letter case or the alphabet."""

import unicodedata
from typing import Any

from sqlalchemy import ColumnElement, Text
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

_FINAL_SIGMA = "\N{GREEK SMALL LETTER FINAL SIGMA}"


def fold(text: str) -> str:
    """SQLite's own `lower` knows only ASCII, so each connection is given this as `fold`."""
    return unicodedata.normalize("NFKC", text).casefold()


def holds(column: ColumnElement[Any], words: str) -> ColumnElement[bool]:
    return column.is_not(None) & _Folded(column).contains(fold(words), autoescape=True)


class _Folded(FunctionElement[str]):
    type = Text()
    inherit_cache = True


@compiles(_Folded)
def _as_sql(folded: _Folded, compiler: SQLCompiler, **options: Any) -> str:
    text = compiler.process(folded.clauses, **options)
    if compiler.dialect.name == "sqlite":
        return f"fold({text})"
    # Whatever the database's own locale. Going by upper case is what turns ß into ss.
    lower = f'lower(upper(normalize({text}, NFKC) COLLATE "und-x-icu"))'
    return f"translate({lower}, '{_FINAL_SIGMA}', '{fold(_FINAL_SIGMA)}')"
