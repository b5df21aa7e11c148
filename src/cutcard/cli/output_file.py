"""Writes the file that a command makes, without ever leaving half of one."""

import os
import tempfile
from pathlib import Path

from cutcard.rules.errors import CutcardError


def check_writable(path: Path) -> None:
    """So that a bad path is refused before the long work, not after it."""
    try:
        if path.is_dir():
            raise CutcardError(f"cannot write {path}: it is a directory")
        with tempfile.TemporaryFile(dir=path.parent):
            pass
    except OSError as error:
        raise CutcardError(f"cannot write {path}: {error.strerror}") from None


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".cutcard-{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise CutcardError(f"cannot write {path}: {error.strerror}") from None
