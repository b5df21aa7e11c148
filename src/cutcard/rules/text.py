"""Reads text files as editors, shells and spreadsheets really save them."""

import codecs
import io
from pathlib import Path
from typing import Any, TextIO


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("cutcard-windows-1252", _as_windows_1252)


def open_text(source: Path | int) -> TextIO:
    """A path or a file descriptor, in UTF-8, UTF-16 or Windows-1252, with any line ending."""
    return _as_text(io.BufferedReader(io.FileIO(source, closefd=isinstance(source, Path))))


def decoded(data: bytes) -> str:
    """As `open_text` would read a file of these bytes."""
    return _as_text(io.BufferedReader(io.BytesIO(data))).read()


def _as_text(stream: "io.BufferedReader[Any]") -> TextIO:
    start = stream.peek(2)[:2]
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return io.TextIOWrapper(stream, "utf-16", errors="replace")
    if start.count(0) == 1:  # Half of an ASCII character in UTF-16 is a zero byte.
        return io.TextIOWrapper(stream, "utf-16-le" if start[0] else "utf-16-be", errors="replace")
    return io.TextIOWrapper(stream, "utf-8-sig", errors="cutcard-windows-1252")
