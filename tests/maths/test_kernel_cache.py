"""A kernel on disk is used only if it is whole, and was compiled from this very code."""

import os
import subprocess
import sys

import pytest

from tests.support.processes.installs import copy_of_source, edit

KERNEL = """
from cutcard.maths.jit import kernel, when_compiling
from cutcard.rules.cards import FACTOR

@kernel
def scaled(number):
    return number * FACTOR

def main():
    when_compiling(lambda: print("compiled"))
    print(scaled(10))
"""


@pytest.fixture
def package(tmp_path):
    package = copy_of_source(tmp_path) / "cutcard"
    (package / "maths/trial.py").write_text(KERNEL)
    edit(package / "rules/cards.py", "FACTOR = 2")
    return package


def run(package, **environment):
    command = [sys.executable, "-c", "from cutcard.maths.trial import main; main()"]
    ours = {"PYTHONPATH": str(package.parent), "NUMBA_CACHE_DIR": ""}
    return subprocess.check_output(command, env=os.environ | ours | environment, text=True).split()


def test_a_kernel_is_compiled_again_when_another_file_changes_or_its_own_is_damaged(package):
    assert run(package) == ["compiled", "20"]
    assert run(package) == ["20"]

    edit(package / "rules/cards.py", "FACTOR = 3")
    assert run(package) == ["compiled", "30"]
    (kept,) = package.rglob("*.kernel")  # The old one has gone.

    whole = kept.read_bytes()
    for damaged in (b"", whole[:-100] + bytes(100)):
        kept.write_bytes(damaged)
        assert run(package) == ["compiled", "30"]
    assert run(package) == ["30"]


def test_kernels_run_where_nothing_can_be_written(package):
    # A file in a directory's place stops root too.
    (blocked := package / "maths/__pycache__").touch()
    assert run(package, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == ["compiled", "20"]
