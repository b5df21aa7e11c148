"""A round finishes under the rules it was dealt under, whatever becomes of the file."""

import pytest

from cutcard.house.house import House
from cutcard.rules.files.rule_file import RuleFile
from tests.support.clients.operator import Operator
from tests.support.clients.player import accepted, main, refused
from tests.support.house.casino import LOW, WIN
from tests.support.storage.databases import reword_views

OLD = 'surrender = "late"'
NEW = "dealer_hits_soft_17 = true\nlimits = { main = { min = 500, max = 1000 } }"
SOFT_17 = "Ts 6d 8h Ac 4s"  # 18 wins if the dealer stands, and loses to 21 if not.


def test_an_edit_waits_for_the_next_round_which_starts_a_new_shoe(casino, player):
    casino.restart(mine=OLD)
    round = casino.deal(player, SOFT_17, "mine")
    casino.restart(mine=NEW)
    assert player.fetch(round) == round
    refused(player.start("mine", [main(500)]), 409, "round-open")
    old = player.finish(round)
    assert (old["net"], old["shoe"]["server_seed"]) == ({"1/main": 100}, None)

    new = player.finish(casino.deal(player, SOFT_17, "mine", [main(500)]))
    assert new["net"] == {"1/main": -500}
    assert new["game_version"] != old["game_version"]
    assert (new["shoe"]["commitment"], new["shoe"]["rounds_before"]) == (old["next_commitment"], 0)
    assert player.fetch(old)["shoe"]["server_seed"]


def test_a_round_outlives_its_rule_file(casino, player):
    casino.restart(mine=OLD)
    round = casino.deal(player, WIN, "mine")
    casino.restart()
    assert player.me()["open_rounds"] == [round["id"]]
    tables = casino.house.open_tables(casino.house.identify(player.token))
    assert tables["mine"].game.surrender == "late"
    assert accepted(player.act(round, "surrender"))["returned"] == 50
    refused(player.start("mine"), 404, "no-such-game")


@pytest.mark.parametrize(("source", "rounds_before"), [(f"# Kind.\n{OLD}", 1), ("decks = 8", 0)])
def test_only_a_change_of_meaning_retires_the_shoe(casino, player, source, rounds_before):
    casino.restart(mine=OLD)
    player.finish(casino.deal(player, WIN, "mine"))
    casino.restart(mine=source)
    assert casino.deal(player, WIN, "mine")["shoe"]["rounds_before"] == rounds_before


def test_a_client_can_insist_on_the_rules_that_it_showed(casino, player):
    def version():
        return next(g["version"] for g in accepted(player.get("games")) if g["id"] == "mine")

    casino.restart(mine=OLD)
    shown = version()
    casino.restart(mine="decks = 6")
    casino.shuffler.stack(WIN)
    with casino.unchanged():
        refused(player.start("mine", game_version=shown), 409, "rules-changed")
    assert accepted(player.start("mine", game_version=version()))["game_version"] == version()


def test_rules_are_stored_though_their_files_name_is_not_utf_8(casino):
    file = RuleFile.parse('name = "Mine"', "caf\udce9.toml")
    House(casino.house.database, [file])
    stored = casino.query("SELECT file_name FROM rule_versions WHERE version = ?", file.version)
    assert stored == [("caf?.toml",)]


def test_an_older_engines_round_goes_on_if_it_replays_as_it_was_shown(casino, player):
    round = accepted(player.act(casino.deal(player, LOW), "hit"))
    casino.query("UPDATE rounds SET engine_version = 0")
    casino.restart()
    assert player.finish(round)["net"] == {"1/main": -100}


@pytest.mark.parametrize(
    ("change", "cards"),
    [
        ("rounds SET engine_version = 2", None),
        ("shoes SET shuffle_version = 2", None),
        ("rounds SET engine_version = 0", ('"2d"', '"2c"')),
        ("""rounds SET engine_version = 0, actions = '["split"]'""", None),
        ("shoes SET shuffle_version = 0", ("9d", "9c")),
    ],
    ids=["newer engine", "newer shuffle", "other events", "other legality", "other cards"],
)
def test_a_round_that_this_engine_may_play_otherwise_waits_for_a_void(
    casino, player, change, cards
):
    opening = player.me()["balance"]
    round = accepted(player.act(casino.deal(player, LOW), "hit"))
    casino.query(f"UPDATE {change}")
    if cards:
        with casino.house.database.writing() as db:
            reword_views(db, *cards)
    casino.restart()
    with casino.unchanged():
        refused(player.act(round, "stand"), 409, "other-engine")
    accepted(Operator(casino).post(f"rounds/{round['id']}/void", reason="Upgraded"))
    assert player.me()["balance"] == opening
