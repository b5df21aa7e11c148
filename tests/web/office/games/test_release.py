"""Preview, review, release and the pause."""

from tests.support.clients.operator import words
from tests.support.clients.player import Player, accepted, main, refused
from tests.support.house.casino import LOW, WIN


class Previewer(Player):
    """An admin at the table, by the player's own routes under the office's prefix."""

    def get(self, route):
        return super().get(f"office/preview/{route}")

    def post(self, route, body, key=None):
        return super().post(f"office/preview/{route}", body, key)


def offered(player, currency):
    return {game["id"]: game["version"] for game in accepted(player.get(f"games?{currency=!s}"))}


def test_the_shipped_games_start_in_production_in_fun_and_no_other(admin):
    games = admin.read("games")
    assert len(games) == 9
    for game in games:
        (fun,) = game["currencies"]
        assert (fun["currency"], fun["preview"]) == ("FUN", None)
        assert fun["production"]["version"] == game["newest_version"]


def test_players_cannot_see_a_game_in_preview(casino, admin, player):
    admin.release("classic", "EUR")
    admin.open_currency("quantum", "EUR")
    accepted(admin.try_limits("quantum", "EUR"))
    assert list(offered(player, "EUR")) == ["classic"]
    refused(player.start("quantum", currency="EUR"), 404, "no-such-game")
    assert "Quantum" not in words(casino.http.get("/?currency=EUR"))
    assert casino.http.get("/play/quantum?currency=EUR").status_code == 404


def test_preview_money_never_meets_the_books(casino, admin, player):
    def in_production():
        return casino.query(
            "SELECT transfers.* FROM transfers JOIN accounts "
            "ON accounts.id IN (debit_account_id, credit_account_id) WHERE mode = 'production'"
        )

    before, takings = in_production(), admin.read("reports/takings")
    admin.open_currency("classic", "EUR")
    accepted(admin.try_limits("classic", "EUR", False, {"main": (100, 1000)}, chips=[100]))
    seat = Previewer(casino.http, admin.token)
    for currency in ("EUR", "FUN"):
        round = seat.finish(casino.deal(seat, WIN, bets=[main(1000)], currency=currency))
        assert round["balance"] == 101_000
    casino.shuffler.stack(WIN)
    refused(seat.start(bets=[main(2000)], currency="EUR"), 422, "above-limit")

    assert before
    assert in_production() == before
    assert (len(admin.items("rounds")), len(admin.items("rounds", mode="preview"))) == (0, 2)
    assert [each["id"] for each in admin.items("players")] == [player.id]
    refused(player.get(f"rounds/{round['id']}"), 404)
    assert admin.read("reports/takings") == takings
    player.finish(casino.deal(player, WIN))
    assert admin.read("reports/takings") != takings


def test_an_admin_cannot_play_a_players_round_from_preview(casino, admin, player):
    round = casino.deal(player, LOW)
    refused(Previewer(casino.http, admin.token).act(round, "hit"), 404, "no-such-round")


def test_release_needs_a_review_of_that_currency(casino, admin, player):
    admin.open_currency("classic", "JPY")
    admin.release("classic", "EUR")
    with casino.unchanged():
        refused(admin.try_release("classic", "JPY"), 409, "not-reviewed")
        refused(admin.try_release("classic", "USD"), 404, "no-such-currency")
    assert accepted(admin.try_limits("classic", "JPY"))["reviewed_by"] == "ada"
    accepted(admin.try_limits("classic", "JPY", reviewed=False, table_max=999_999))
    refused(admin.try_release("classic", "JPY"), 409, "not-reviewed")  # The draft undid it.
    accepted(admin.try_limits("classic", "JPY"))
    accepted(admin.try_release("classic", "JPY"))
    assert list(offered(player, "JPY")) == ["classic"]
    refused(admin.try_limits("classic", "JPY", reviewed=False), 409, "not-reviewed")


def test_release_needs_a_review_of_that_version_and_can_be_undone(casino, admin, player):
    old = admin.release("classic", "EUR")["newest_version"]
    new = accepted(admin.upload("classic", "decks = 8"))["newest_version"]
    refused(admin.try_release("classic", "EUR"), 409, "not-reviewed")
    round = casino.deal(player, WIN, currency="EUR")
    seat = Previewer(casino.http, admin.token)
    assert (round["game_version"], casino.deal(seat, WIN)["game_version"]) == (old, new)

    admin.release("classic", "EUR")
    assert (offered(player, "EUR")["classic"], offered(player, "FUN")["classic"]) == (new, old)
    assert player.finish(round)["game_version"] == old
    accepted(admin.post("games/classic/limits/EUR/release", version=old))
    assert offered(player, "EUR") == {"classic": old}


def test_a_pause_stops_new_rounds_at_once_and_lets_open_ones_finish(casino, admin, player):
    admin.release("classic", "EUR")
    round = casino.deal(player, LOW)
    accepted(admin.post("games/classic/pause", paused=True))
    casino.restart()
    refused(player.start(currency="EUR"), 409, "game-paused")
    assert "classic" not in offered(player, "FUN")
    cookie = {"Cookie": f"cutcard_player={player.token}"}
    assert casino.http.get("/play/classic", headers=cookie).status_code == 200
    assert accepted(player.act(round, "double"))["finished"]
    refused(player.start(), 409, "game-paused")
    assert casino.http.get("/play/classic", headers=cookie).status_code == 409

    casino.deal(Previewer(casino.http, admin.token), WIN)
    assert admin.form("games", "games/classic/pause")(paused="false").status_code == 303
    casino.deal(player, WIN)


def test_a_withdrawn_game_leaves_the_player_their_round_and_their_wallet(casino, admin, player):
    admin.release("classic", "EUR")
    round = casino.deal(player, WIN, currency="EUR")
    accepted(admin.post("games/classic/limits/EUR/withdraw"))
    assert player.finish(round)["balance"] == player.me("EUR")["balance"] == 100_100
    refused(player.start(currency="EUR"), 404, "no-such-game")
