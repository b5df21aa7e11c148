"""An installed cutcard serves the table without the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients.player import Player, accepted
from tests.support.processes.server import serving

ROOT = Path(__file__).parent.parent
STATIC = ROOT / "src/cutcard/web/static"
OFFLINE = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation")


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def as_wheel(project):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, ".", cwd=project)
    return next(project.glob("cutcard-*.whl"))


def as_git_url(project):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=t@example.org")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Everything"]):
        run(*git, *step, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, pytest.param(as_git_url, marks=pytest.mark.slow)])
def test_an_installed_copy_serves_the_table(package, tmp_path):
    project, site = tmp_path / "project", tmp_path / "site"
    shutil.copytree(ROOT / "src", project / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    install = (sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site)
    run(*install, package(project), cwd=tmp_path)
    shutil.rmtree(project)
    (site / "cutcard/web/static/installed.txt").write_text("not the checkout")

    with serving(tmp_path, PYTHONPATH=str(site)) as server, server.connect() as http:
        assert http.get("/static/installed.txt").text == "not the checkout"
        assert "Bust Bonus" in http.get("/").text
        assert "Multiplier cards" in http.get("/play/quantum").text
        for file in filter(Path.is_file, STATIC.rglob("*")):
            served = http.get(f"/static/{file.relative_to(STATIC).as_posix()}")
            assert served.content == file.read_bytes()
        assert accepted(Player(http).start("break-the-house"))["staked"] > 0
    for folder in ("cutcard/reports/templates", "cutcard/simulation/plans"):
        for file in filter(Path.is_file, (ROOT / "src" / folder).rglob("*")):
            assert (site / file.relative_to(ROOT / "src")).is_file()
