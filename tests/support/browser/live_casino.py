"""The real server on a loopback port, in this process so that a test can stack its shoes."""

import shutil
import threading

import httpx2
import uvicorn

from cutcard.house.games.catalogue import read_games
from cutcard.house.house import House
from cutcard.house.storage.database import Database
from cutcard.web.server.serving import address_of, listen
from cutcard.web.server.settings import DEFAULTS
from tests.support.house.casino import app_for, lay_out_house
from tests.support.house.stacked import StackedShuffler


class LiveCasino:
    settings = DEFAULTS

    def __init__(self, directory, url=None):
        self.shuffler = StackedShuffler()
        self._database_url = url or f"sqlite:///{lay_out_house(directory / 'house.db')}"
        self._port = 0
        self.other_sites = []  # Those that a browser may ask too.

    def open(self, *game_directories):
        listener = listen("127.0.0.1", self._port)
        self._port = listener.getsockname()[1]
        self.url = address_of(listener)
        games = read_games(game_directories)
        self.house = House(Database(self._database_url), games, self.shuffler)
        self.app = app_for(self.house, self.settings)
        # Only a signal ends the tables' streams, and a thread gets none.
        config = uvicorn.Config(self.served(), log_config=None, timeout_graceful_shutdown=1)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        self.http = httpx2.Client(base_url=self.url, timeout=60, trust_env=False)

    def served(self):
        return self.app

    def close(self):
        self.http.close()
        self._server.should_exit = True
        self._thread.join()

    def restart(self, *game_directories):
        self.close()
        self.open(*game_directories)


def launch_chromium(playwright):
    # The shell has no browser window to draw, and so opens a page for a quarter of the work.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "the browser tests need chromium on PATH"
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
