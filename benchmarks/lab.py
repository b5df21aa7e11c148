"""How soon the lab's figures follow a change, and whether its jobs slow a table.

    python benchmarks/lab.py

It starts a server of its own, and drives the page in Chromium.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from statistics import median, quantiles

import httpx2
from playwright.sync_api import Page, sync_playwright
from serving import serving

from cutcard.web.workers.lanes import LAB_JOBS

CHANGES = range(1, 6)
ROUNDS = 400
EDGE = ".tiles dt + dd"


def settle(page: Page) -> None:
    page.wait_for_timeout(300)
    page.wait_for_function("() => !document.querySelector('#bets').textContent.includes('…')")


def start(page: Page, game: str, bet: str) -> None:
    page.get_by_role("button", name="Start from").click()
    page.locator(f"[data-game='{game}']").click()
    settle(page)
    page.locator(f"[data-bet='{bet}']").click()
    settle(page)


def timed(page: Page, what: str, change: Callable[[int], object]) -> None:
    """From the change until the house edge shows it. No two changes give the same rules."""
    took_ms = []
    for number in CHANGES:
        before, began = page.locator(EDGE).first.inner_text(), time.perf_counter()
        change(number)
        changed = f"edge => document.querySelector('{EDGE}').textContent !== edge"
        page.wait_for_function(changed, arg=before)
        took_ms.append(1000 * (time.perf_counter() - began))
        settle(page)
    print(f"{what:52} median {median(took_ms):4.0f} ms, worst {max(took_ms):4.0f} ms")


def typing(page: Page, beside: str, offset: int) -> None:
    start(page, "break-the-house", "break-the-house")
    pays = page.get_by_label("Any bust pays")
    timed(page, f"a side bet's odds{beside}", lambda n: pays.fill(f"{n + offset + 2}:1"))

    page.get_by_role("button", name="Over 21", exact=True).click()
    page.get_by_text("Add a test").click()
    page.get_by_role("button", name="Total", exact=True).click()
    total = page.get_by_label("Total: number")
    settle(page)
    # Under another name, so that no chances are remembered from the pass before.
    page.get_by_label("Name", exact=True).fill(f"Pass {offset}")
    settle(page)
    timed(page, f"a dealer bet's conditions{beside}", lambda n: total.fill(str(21 + n)))

    start(page, "classic", "main")
    blackjack = page.get_by_label("Blackjack pays")
    timed(page, f"the main bet's rules{beside}", lambda n: blackjack.fill(f"{n + offset + 1}:1"))


def table(http: httpx2.Client, beside: str) -> None:
    player = {"Authorization": f"Bearer {http.post('/api/v1/guests').json()['token']}"}
    bet = {"game": "classic", "bets": [{"seat": 1, "bet": "main", "amount": 100}]}
    took_ms = []

    def post(route: str, body: object) -> dict:
        time.sleep(0.005)
        began = time.perf_counter()
        round = http.post(f"/api/v1/{route}", json=body, headers=player).raise_for_status().json()
        took_ms.append(1000 * (time.perf_counter() - began))
        return round

    for _ in range(ROUNDS):
        round = post("rounds", bet)
        while not round["finished"]:
            action = "stand" if "stand" in round["legal"] else "decline"
            round = post(f"rounds/{round['id']}/actions", {"step": round["step"], "action": action})
    what, worst = f"a table's action{beside}", quantiles(took_ms, n=100)[-1]
    print(f"{what:52} median {median(took_ms):4.1f} ms, 99% {worst:6.1f} ms")


def main() -> None:
    os.environ.update(CUTCARD_OPEN_LAB="1", CUTCARD_WARM_UP="0")
    with ExitStack() as stack:
        directory = stack.enter_context(tempfile.TemporaryDirectory())
        http = stack.enter_context(serving(f"sqlite:///{directory}/house.db"))
        chromium = stack.enter_context(sync_playwright()).chromium
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = chromium.launch(executable_path=path).new_page()
        page.goto(f"{http.base_url}/lab")
        page.wait_for_selector("[data-bet]")
        settle(page)
        typing(page, "", 0)
        table(http, "")

        # Resplits make these last for minutes.
        draft = http.get("/lab/games/quantum").json()
        draft["source"] = draft["source"].replace("max_split_hands = 2", "max_split_hands = 4")
        for _ in range(LAB_JOBS.processes):
            job = http.stream("POST", "/lab/jobs/main-bet", json={"draft": draft})
            stack.enter_context(job).raise_for_status()
        time.sleep(3)
        typing(page, ", with the jobs' pool full", 10)
        table(http, ", with the jobs' pool full")


if __name__ == "__main__":
    main()
