"""The memory of all a server's processes during a visit to the coach, Help, exposure and the lab,
and five minutes later.

    python benchmarks/memory.py

It imports nothing of cutcard, so PYTHONPATH can point it at another release.
"""

import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import httpx2
import psutil

LATER_S = 300
GAME = "quantum"


def memory_of(server: psutil.Process) -> tuple[float, int]:
    """Resident megabytes, summed, and how many processes hold them."""
    sizes = []
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss)
    return sum(sizes) / 1e6, len(sizes)


def until(ask: Callable[[], dict], key: str) -> dict:
    while not (answer := ask())[key]:
        time.sleep(1)
    return answer


def visit(http: httpx2.Client, setup_token: str) -> None:
    def call(route: str, body: object = None, token: str = "") -> dict:
        method = "GET" if body is None else "POST"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return http.request(method, route, json=body, headers=headers).raise_for_status().json()

    player = call("/api/v1/guests", {})["token"]
    bet = {"game": GAME, "bets": [{"seat": 1, "bet": "main", "amount": 100}]}
    round = until(lambda: call("/api/v1/rounds", bet, player), "legal")
    call(f"/api/v1/rounds/{round['id']}/coach", token=player)
    until(lambda: call(f"/api/v1/games/{GAME}/returns", token=player), "ready")

    operator = {"token": setup_token, "name": "ada", "password": "a long enough password"}
    admin = call("/api/v1/office/setup", operator)["token"]
    exposure = f"/api/v1/office/games/{GAME}/limits/FUN/exposure"
    until(lambda: call(exposure, token=admin), "surveyed")

    draft = {"draft": call("/lab/games/break-the-house")}
    call("/lab/editor", draft)
    for bet_id in ("break-the-house", "main"):
        call("/lab/figures", draft | {"bet": bet_id})
    http.post("/lab/jobs/par-sheet", json=draft | {"format": "html"}).raise_for_status()


def report(server: psutil.Process, http: httpx2.Client, setup_token: str) -> None:
    samples = [memory_of(server)]

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            while True:
                samples.append(memory_of(server))
                time.sleep(0.2)

    def show(when: str, memory: tuple[float, int]) -> None:
        print(f"{when:24}{memory[0]:6.0f} MB, processes: {memory[1]}", flush=True)

    threading.Thread(target=sample, daemon=True).start()
    visit(http, setup_token)
    show("at the peak", max(samples))
    show("as the visit ends", memory_of(server))
    time.sleep(LATER_S)
    show("five minutes later", memory_of(server))


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        options = ["--port=0", "--open-lab", f"--database=sqlite:///{directory}/house.db"]
        command = [sys.executable, "-m", "cutcard", "serve", *options]
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                links = (
                    re.search(r"(http\S+)/office/setup\?token=(\S+)", n) for n in server.stdout
                )
                address, setup_token = next(filter(None, links)).groups()
                with httpx2.Client(base_url=address, timeout=900, trust_env=False) as http:
                    report(server, http, setup_token)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
