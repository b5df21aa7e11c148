"""A house on a real SQLite file behind the real application, which a test can restart."""

from contextlib import ExitStack, contextmanager

from fastapi.testclient import TestClient
from starlette.routing import Mount, Route

from cutcard.fairness.shuffle import shuffle_for_round
from cutcard.house.games.catalogue import read_games
from cutcard.house.house import House
from cutcard.house.storage.database import Database
from cutcard.web.app import create_app
from cutcard.web.server.settings import DEFAULTS
from tests.support.clients.player import Player, accepted
from tests.support.house.stacked import StackedShuffler
from tests.support.storage.databases import dump, lay_out_house, query, shipped_games

# One seat: its card, the up-card, its card, the hole card, and then the draws.
WIN = "Ts 9d Kh 8c 2s 2d"  # 20 against 17.
LOSS = "Ts 9d 7h Kc 2s 2d"  # 17 against 19.
LOW = "2s 9d 3h Kc 2d 2h 2c 3s 3d"  # 5 against 19, with room for five hits.

_routers = {}


def app_for(house, settings=DEFAULTS):
    """FastAPI takes a third of a second to prepare the routers, so each app gets the first one's.

    They hold no state: a route finds its house through the request.
    """
    app = create_app(house, settings)
    for place, route in enumerate(app.routes):
        if not isinstance(route, Route | Mount):
            app.routes[place] = _routers.setdefault(place, route)
    return app


def client_of(app, address="127.0.0.1", **headers):
    return TestClient(app, "http://localhost", client=(address, 1), headers=headers)


class Casino:
    settings = DEFAULTS
    # The timekeeper polls the database, which would upset a test that counts statements or
    # reopens connections. Without it, a table's time runs out only by `let_pass`.
    keeps_time = False

    def __init__(self, directory, shuffler=shuffle_for_round, url=None):
        self.url = url or f"sqlite:///{lay_out_house(directory / 'house.db')}"
        self.shuffler = shuffler
        self._games_directory = directory / "games"
        self._players = []
        self._running = ExitStack()
        self.restart()

    @classmethod
    def stacked(cls, directory, url=None):
        return cls(directory, StackedShuffler(), url)

    def restart(self, **rule_files):
        """Starts afresh on the same database, with the shipped games and these, by their ids."""
        self.close()
        self._games_directory.mkdir(exist_ok=True)
        for old in self._games_directory.iterdir():
            old.unlink()
        for id, source in rule_files.items():
            (self._games_directory / f"{id}.toml").write_text(source)
        games = read_games([self._games_directory]) if rule_files else shipped_games()
        self.house = House(Database(self.url), games, self.shuffler)
        self.path = self.house.database.path
        self.http = self._running.enter_context(client_of(app_for(self.house, self.settings)))
        if not self.keeps_time:
            self.http.app.state.timekeeper.close()
        for player in self._players:
            player.http = self.http

    def close(self):
        self._running.close()

    def guest(self):
        player = Player(self.http)
        player.id = self.house.identify(player.token)
        self._players.append(player)
        return player

    def deal(self, player, shoe, game="classic", bets=None, reveal="", **fields):
        self.shuffler.stack(shoe, reveal)
        return accepted(player.start(game, bets, **fields))

    def query(self, sql, *parameters):
        return query(self.url, sql, *parameters)

    @contextmanager
    def unchanged(self):
        before = dump(self.url)
        yield
        changed = set(dump(self.url)) ^ set(before)
        assert not changed, changed
