"""Writes the generator's bytes to a file or a pipe, for `rng-report --raw`."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from cutcard.cli.output_file import check_writable, write_whole
from cutcard.rules.errors import CutcardError


def write_raw(destination: str, chunks: Iterable[bytes], megabytes: int | None) -> None:
    """To standard output for `-`. The chunks never end, so a file must be given a size."""
    is_stdout = destination == "-"
    if not is_stdout:
        check_writable(Path(destination))
    elif not sys.stdout or sys.stdout.isatty():
        raise CutcardError("raw output is binary: pipe it to a program, or use --raw FILE")
    if megabytes:
        chunks = _first(megabytes * 1_000_000, chunks)
    elif not is_stdout or stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
        raise CutcardError("raw output to a file needs a size, such as --megabytes 100")
    if is_stdout:
        _write_stdout(chunks)
    else:
        write_whole(Path(destination), chunks)


def _first(size: int, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        yield chunk[:size]
        if (size := size - len(chunk)) <= 0:
            return


def _write_stdout(chunks: Iterable[bytes]) -> None:
    try:
        # A buffer of its own, or Python would try the closed pipe again as it exits, and complain.
        with open(sys.stdout.fileno(), "wb", buffering=2**16, closefd=False) as out:
            out.writelines(chunks)
    except BrokenPipeError:
        pass  # The reader has all that it wants.
    except OSError as error:
        raise CutcardError(f"cannot write the raw output: {error.strerror}") from None
