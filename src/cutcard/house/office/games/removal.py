"""Takes a version, or a whole game, out of the office. Its rules stay stored for its rounds."""

from sqlalchemy import delete, update

from cutcard.house.games import version_store
from cutcard.house.office.audit_log import Change
from cutcard.house.office.games import game_limits, production
from cutcard.house.office.games.production import GameStatus
from cutcard.house.office.transaction import Transaction, short
from cutcard.house.storage.schema import games, table_limits
from cutcard.rules.errors import Refusal, listed


def discard(tx: Transaction, game_id: str, version: str) -> None:
    """If it was the newest, the one before it is the newest again."""
    version = tx.catalogue.version_of(tx.db, game_id, version).version
    game = production.status(tx, game_id)
    line = next((each for each in game.versions if each.version == version), None)
    if line is None:
        return
    tx.check_stamp(line.stamp, "this version's limits or releases")
    _check_withdrawn(game, version)
    others = [each.version for each in game.versions if each is not line]
    if not others:
        raise Refusal("in-use", "this is the game's only version; remove the game instead")
    game_limits.erase_lapsed_reviews(tx, game_id)
    changes = [Change("Version", short(version), None)]
    if version == game.newest_version:
        # A currency that was opened during the trial stays open.
        game_limits.carry_over(tx, tx.rules(others[0]), version)
        tx.db.execute(update(games).filter_by(id=game_id).values(newest_version=others[0]))
        changes.append(Change("Newest version", short(version), short(others[0])))
    _mark_discarded(tx, [version])
    tx.record("discard-version", f"games/{game_id}", *changes)


def remove(tx: Transaction, game_id: str) -> None:
    """Discards every version. The game's own row stays, since its rounds ask for its features."""
    if version_store.is_removed(tx.db, game_id):
        return
    game = production.status(tx, game_id)
    tx.check_stamp(game.stamp, "this game")
    if game_id in tx.catalogue.files:
        sentence = "this game comes from a file that the server reads at start-up"
        raise Refusal("in-use", f"{sentence}, so it can be withdrawn but not removed")
    _check_withdrawn(game)
    _mark_discarded(tx, [each.version for each in game.versions])
    tx.record("remove-game", f"games/{game_id}", Change("Game", game.name, None))


def _check_withdrawn(game: GameStatus, version: str | None = None) -> None:
    live = [each.production for each in game.currencies if each.production]
    if codes := [each.currency for each in live if version in (None, each.version)]:
        raise Refusal("in-use", f"it is in production in {listed(codes, 'and')}; withdraw it first")


def _mark_discarded(tx: Transaction, versions: list[str]) -> None:
    tx.db.execute(delete(table_limits).where(table_limits.c.rule_version.in_(versions)))
    for version in versions:
        version_store.mark(tx.db, version, discarded=True)
