"""Runs the `cutcard` command, in this process for speed or in its own for realism."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from cutcard.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line, parse_constant=_not_json) for line in self.out.splitlines()]


def _not_json(constant):
    raise AssertionError(f"{constant} is not JSON")


def cutcard(*arguments):
    out, err = io.StringIO(), io.StringIO()
    status = 0
    with (
        patch.object(sys, "argv", ["cutcard", *map(str, arguments)]),
        patch.dict(os.environ, {"COLUMNS": "200", "TTY_COMPATIBLE": "0"}),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stopped:
            status = stopped.code
    if isinstance(status, str):  # As the interpreter treats `sys.exit(message)`.
        return Ran(1, out.getvalue(), f"{err.getvalue()}{status}\n")
    return Ran(int(status or 0), out.getvalue(), err.getvalue())


def cutcard_process(*arguments, stdin=b"", **environment):
    done = subprocess.run(
        [sys.executable, "-m", "cutcard", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        check=False,
    )
    return Ran(done.returncode, done.stdout.decode(), done.stderr.decode())
