"""Opens a game in another currency."""

from sqlalchemy import insert, select, update

from cutcard.house.games.limit_sheets import sheet_of
from cutcard.house.mistakes import Mistakes
from cutcard.house.office.audit_log import Change
from cutcard.house.office.games import game_limits, production
from cutcard.house.office.games.game_limits import GameLimits
from cutcard.house.office.transaction import Transaction
from cutcard.house.storage.schema import currencies
from cutcard.rules.errors import quoted
from cutcard.rules.money import known_currencies


def open_currency(tx: Transaction, game_id: str, typed: str, scale: int) -> GameLimits:
    """In preview, at the file's limits times `scale`. Returns those of the newest version.

    The versions that players have in other currencies are opened too, whatever is on trial.
    """
    game, code = production.status(tx, game_id), _known_currency(tx, typed)
    known = game_limits.all_of(tx, game_id)
    is_new = all(each.currency != code for each in known)
    for version in {game.newest_version, *(each.version for each in known if each.in_production)}:
        rules = tx.rules(version)
        if is_new:
            game_limits.put(tx, version, code, sheet_of(rules.game).scaled(scale))
        else:
            game_limits.carry_over(tx, rules, game.newest_version)
    if is_new:
        smaller = update(currencies).filter_by(code=code).where(currencies.c.scale < scale)
        tx.db.execute(smaller.values(scale=scale))
        changes = Change(code, None, "preview"), Change(f"Scale in {code}", None, f"{scale:,}")
        tx.record("open-currency", f"games/{game_id}", *changes)
    if all(each.currency != code for each in game.currencies):
        tx.check_stamp(game.stamp, "this game")
    return game_limits.find(tx, game_id, code)


def _known_currency(tx: Transaction, typed: str) -> str:
    code = typed.strip().upper()
    if not (code.isalpha() and tx.db.scalar(select(currencies.c.code).filter_by(code=code))):
        new = known_currencies().get(code)
        if new is None:
            sentence = f"{quoted(typed)} is not an ISO 4217 currency; use a code such as EUR or JPY"
            raise Mistakes("bad-currency", {"currency": sentence})
        tx.db.execute(insert(currencies).values(code=code, decimals=new.decimals, name=new.name))
    return code
