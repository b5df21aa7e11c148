"""Reads text files as editors, shells and spreadsheets really save them."""

import io
import logging
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from cutcard.rules.errors import CutcardError

_ENCODINGS = ("utf-8", "utf-16", "utf-32", "windows-1252")
_BYTES_A_CHARACTER = 4

logging.getLogger("bs4.dammit").disabled = True  # It warns of lost characters in an empty file.


def decoded(data: bytes) -> str:
    """By its byte-order mark, or else as UTF-8 or Windows-1252; with any line ending."""
    from bs4.dammit import UnicodeDammit  # Slow to load, and a page of help reads no file.

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    is_guess = not str(read.original_encoding).startswith(_ENCODINGS)
    # UTF-16 with no mark comes out full of zeros.
    if text and (is_guess or read.contains_replacement_characters or "\0" in text):
        raise CutcardError(
            "this is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark; "
            "save it as UTF-8"
        )
    return io.StringIO(text, newline=None).read()


def read_text(source: Path | BinaryIO, kind: str, most_characters: int) -> str:
    """`kind` is what to call it in a message, to which the caller adds its name."""
    most_bytes = _BYTES_A_CHARACTER * (most_characters + 1)
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
            data = stream.read(most_bytes + 1)
    except OSError as error:
        raise CutcardError(f"cannot read the {kind}: {error.strerror}") from None
    if len(data) > most_bytes or len(text := decoded(data)) > most_characters:
        raise CutcardError(f"a {kind} is at most {most_characters:,} characters")
    return text
