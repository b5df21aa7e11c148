"""Another install of cutcard, to be changed as an upgrade would change it."""

import shutil
from pathlib import Path

import cutcard


def copy_of_source(directory):
    """Put it on `PYTHONPATH`."""
    leave_out = shutil.ignore_patterns("__pycache__", "static", "templates")
    shutil.copytree(Path(cutcard.__file__).parent, directory / "cutcard", ignore=leave_out)
    return directory


def edit(file, line="# Upgraded."):
    file.write_text(f"{file.read_text('utf-8')}{line}\n", "utf-8")
