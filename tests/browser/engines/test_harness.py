"""The core set would notice a page's error, and leaves nothing running."""

import subprocess
import sys

import psutil
from fastapi.responses import HTMLResponse, Response
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser.engines import PATIENCE_S

PAGE = """<!doctype html><head></head><p style="color: red"></p>
<script src="/missing.js"></script><script type="module" src="/faulty.js"></script>"""
SCRIPT = "Promise.reject(new Error('rejected')); throw new Error('thrown')"
ABANDON = """
import pathlib, sys
from tests.support.browser.engines import ENGINES
with ENGINES[sys.argv[1]](pathlib.Path(sys.argv[2])):
    print("started", flush=True)
    sys.stdin.read()
"""


def test_each_kind_of_error_on_a_page_is_reported(player, casino):
    casino.app.get("/faulty")(lambda: HTMLResponse(PAGE))
    casino.app.get("/faulty.js")(lambda: Response(SCRIPT, media_type="text/javascript"))
    player.open("faulty")
    WebDriverWait(casino, PATIENCE_S, 0.05).until(lambda casino: len(casino.faults) == 4)
    for words in ("thrown", "rejected", "missing.js", "style-src"):
        assert words in " ".join(casino.faults)
    casino.faults.clear()


def test_no_process_outlives_a_run_that_is_killed(browser, engine, tmp_path, pytestconfig):
    command = [sys.executable, "-c", ABANDON, engine, tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, text=True, **pipes) as run:
        assert "started\n" in run.stdout
        started = psutil.Process(run.pid).children(recursive=True)
        run.kill()

    def have_ended(_):
        living = psutil.process_iter(["status"])
        return not any(it in started and it.info["status"] != psutil.STATUS_ZOMBIE for it in living)

    assert len(started) > 3
    WebDriverWait(None, PATIENCE_S, 0.05).until(have_ended)
