"""pyproject.toml declares what the source imports, and constraints.txt pins what it declares."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
FOR_USERS = [*PROJECT["dependencies"], *EXTRAS["cluster"], *EXTRAS["postgresql"]]
NEVER_IMPORTED = {
    "argon2-cffi-bindings",  # Capped for Intel Macs.
    "fontpkg-barlow-semi-condensed",  # Their files are served.
    "fontpkg-cinzel",
    "httptools",  # uvicorn loads these two.
    "uvloop",
    "python-multipart",  # Starlette reads forms with it.
}
FROM_AN_EXTRA_OF = {"distributed": "dask"}
MACHINES = [
    ("linux", "x86_64", "3.11"),
    ("darwin", "x86_64", "3.13"),
    ("darwin", "arm64", "3.15"),
    ("win32", "AMD64", "3.14"),
]


def imported_packages():
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_what_is_imported_is_declared_and_nothing_else():
    providers = packages_distributions()
    foreign = set(imported_packages()) - {"cutcard", *sys.stdlib_module_names}
    imported = {FROM_AN_EXTRA_OF.get(name) or providers[name][0] for name in foreign}
    declared = {canonicalize_name(Requirement(line).name) for line in FOR_USERS}
    assert declared == set(map(canonicalize_name, imported)) | NEVER_IMPORTED


@pytest.mark.parametrize(("system", "processor", "python"), MACHINES)
def test_each_requirement_has_one_pin_that_meets_it(system, processor, python):
    machine = {"sys_platform": system, "platform_machine": processor}
    machine |= {"python_version": python, "python_full_version": f"{python}.0"}

    def that_apply(lines):
        every = (Requirement(line) for line in lines if not line.startswith(("#", "cutcard")))
        return [each for each in every if not each.marker or each.marker.evaluate(machine)]

    pins = that_apply((ROOT / "constraints.txt").read_text("utf-8").splitlines())
    for wanted in that_apply([*FOR_USERS, *EXTRAS["dev"]]):
        [(pin,)] = [each.specifier for each in pins if each.name == wanted.name]
        assert pin.version in wanted.specifier, wanted
